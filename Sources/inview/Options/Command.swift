/// The subcommands. Browsing is the one without a name.
enum Command: String, CaseIterable {
    case browse, demo, learn, list, save, check, cache

    static var named: [Command] { allCases.filter { $0 != .browse } }

    var usage: String {
        switch self {
        case .browse: "inview [OPTIONS] SOURCE..."
        case .demo: "inview demo [FOLDER]"
        case .learn: "inview learn [LESSON]"
        case .list: "inview list SOURCE..."
        case .save: "inview save SOURCE... --to DIR"
        case .check: "inview check SOURCE..."
        case .cache: "inview cache info|clear"
        }
    }

    var summary: String {
        switch self {
        case .browse: "browse a list, dataset, folder or pictures, by path or URL, or - for piped input"
        case .demo: "browse generated photos, or a folder's, through a slow built-in server"
        case .learn: "take a lesson on cancelling, by name, by number or from a menu"
        case .list: "print name<TAB>url for each row"
        case .save: "download every row, and print url<TAB>path for each file"
        case .check: "save nothing, and print a line of JSON about each row's picture"
        case .cache: "show or empty the disk cache"
        }
    }
}
