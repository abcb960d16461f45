import Harness

/// Steps that many tests take, in a session that browses a `TestSite`'s list.
extension TerminalSession {
    func waitForPictures(_ numbers: ClosedRange<Int>) throws {
        try wait("rows \(numbers) show their own pictures") { $0.showsOwnPictures(numbers) }
    }

    /// Looks where the preview is on a screen of 120×40.
    func waitForPreview(of number: Int) throws {
        try wait("the preview shows picture \(number)") { $0.shows(picture: number, x: 90, y: 12) }
    }

    @discardableResult
    func quit() throws -> Ending {
        try press("q")
        return try finish()
    }
}
