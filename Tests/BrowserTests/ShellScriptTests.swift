import Testing

@testable import Browser

struct ShellScriptTests {
    @Test(arguments: [
        ("gimp -n", #"gimp -n "$@""#), ("cp {} ~/kept &", #"cp "$@" ~/kept &"#), ("cp '{}' .", #"cp "$@" ."#),
        (#"echo "$INVIEW_NAME""#, #"echo "$INVIEW_NAME""#),
    ])
    func theAddressesBecomeArguments(command: String, script: String) {
        #expect(ShellScript.of(command) == script)
    }

    @Test(arguments: [
        "gimp &", "true;", "true |", "x=1", ">log", "$UNSET", #"sh -c "cat {} ""#, "sh -c 'cat {} '; true",
    ])
    func theyAreNeverPutWhereAShellWouldRunThem(command: String) {
        let script = ShellScript.of(command)
        let isArgumentOfShell = command.hasPrefix("sh -c") && script == command + #" "$@""#
        #expect(script == command || isArgumentOfShell)
    }
}
