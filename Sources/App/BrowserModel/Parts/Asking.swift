/// Where a question came from, for as long as it is not known to make sense. That says what to do if it does not.
enum Asking: Equatable, Sendable {
    case nothing
    case onCommandLine
    case fromMarksFile
    case typed(Prompt)
}
