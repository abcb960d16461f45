import Graphics
import Platform
import ScreenBasics
import Support

/// Something that fills the terminal. It changes only in `handle` and `update`; drawing only reads.
package protocol Screen: AnyObject {
    var isDone: Bool { get }
    /// When to update even if nothing happens. Nil lets the process sleep.
    var nextUpdate: Seconds? { get }
    func handle(_ input: Input)
    /// Takes in whatever happened since the last time.
    func update(in terminal: Terminal) throws
    func draw(on canvas: inout Canvas)
}

extension Terminal {
    /// Background work may change the screen thousands of times a second. Only keys are answered faster than this.
    private static let frameInterval: Seconds = 1.0 / 60

    /// Takes the terminal, runs the screen until it is done, and gives the terminal back whatever happens.
    package static func run(_ screen: some Screen, graphics: Graphics?, wakeUp: WakeUp) throws {
        let terminal = try Terminal(graphics: graphics)
        defer { terminal.release() }
        var nextFrame = Uptime.now
        try screen.update(in: terminal)
        while !screen.isDone {
            var frameTime = terminal.nextFrameTime.map { max($0, nextFrame) }
            if let time = frameTime, Uptime.now >= time {
                try terminal.present(screen)
                nextFrame = Uptime.now + frameInterval
                frameTime = terminal.sharpeningTime.map { max($0, nextFrame) }
            }
            let deadline = [screen.nextUpdate, frameTime].compactMap(\.self).min()
            let inputs = try terminal.wait(for: wakeUp, until: deadline)
            for input in inputs where !screen.isDone {
                screen.handle(input)
                nextFrame = Uptime.now
            }
            try screen.update(in: terminal)
        }
    }

    package func present(_ screen: some Screen) throws {
        var canvas = Canvas(size: size)
        screen.draw(on: &canvas)
        try present(canvas)
    }
}
