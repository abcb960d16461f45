extension Completions {
    static var bash: String {
        let commandCases = commands.map { command in
            let flags = OptionGroup.options(for: command).map(\.name).joined(separator: " ")
            return "        \(command.casePattern)) flags='\(flags)' words='\(command.completionWords)' ;;"
        }
        let valueCases = OptionGroup.all.flatMap(\.options).filter(\.takesNextWord).map { option in
            let pattern = option.spellings.joined(separator: "|")
            return "        \(pattern)) words='\(option.completionWords)' ;;"
        }
        return """
            _inview() {
                local word=${COMP_WORDS[COMP_CWORD]} flags words
                case ${COMP_WORDS[1]} in
            \(commandCases.joined(separator: "\n"))
                esac
                [[ $COMP_CWORD -gt 1 && $words == demo* ]] && words=
                [[ $word == -* ]] && words=$flags
                case ${COMP_WORDS[COMP_CWORD - 1]} in
            \(valueCases.joined(separator: "\n"))
                esac
                mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
                [[ $COMP_CWORD -eq 1 ]] && mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
                return 0
            }
            complete -o default -o filenames -F _inview inview
            """
    }
}
