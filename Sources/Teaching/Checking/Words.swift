import Foundation

/// Figures for a result.
public enum Words {
    public static func count(_ number: Int, _ noun: String) -> String {
        number == 1 ? "1 \(noun)" : "\(number) \(noun)s"
    }

    public static func duration(_ seconds: TimeInterval) -> String {
        let milliseconds = Int((seconds * 1000).rounded())
        return milliseconds < 1000 ? "\(milliseconds) ms" : tenths(seconds) + " s"
    }

    public static func bytes(_ count: Int) -> String {
        let kilobytes = count / 1000
        return kilobytes < 1000 ? "\(kilobytes) KB" : tenths(Double(kilobytes) / 1000) + " MB"
    }

    public static func column(_ text: String, width: Int) -> String {
        String(repeating: " ", count: max(0, width - text.count)) + text
    }

    private static func tenths(_ value: Double) -> String {
        let tenths = Int((value * 10).rounded())
        return "\(tenths / 10).\(tenths % 10)"
    }
}
