/// What `make install` puts beside the binary. All of it comes from the tables of commands, options and keys.
enum Manual: String, CaseIterable {
    case man, bash, zsh, fish

    var text: String {
        switch self {
        case .man: ManPage.text
        case .bash: Completions.bash
        case .zsh: Completions.zsh
        case .fish: Completions.fish
        }
    }
}
