import Harness

extension Personality {
    /// A terminal for each way of drawing pictures.
    static let ofEachProtocol: KeyValuePairs<String, Personality> = [
        "cells": .plain,
        "kitty": Personality(name: "kitty(0.26)"),
        "sixel": Personality(hasSixel: true),
        "iTerm2": Personality(name: "iTerm2 3.5"),
    ]
}
