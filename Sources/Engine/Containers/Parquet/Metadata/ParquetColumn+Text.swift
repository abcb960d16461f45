import Foundation
import Support

/// A stored value as people write it.
extension ParquetColumn {
    private static let secondsInDay: Int = 86_400
    /// The Julian day of 1 January 1970.
    private static let julianEpoch: Int = 2_440_588
    private static let longestShownInHex: Int = 32
    /// As many digits as 128 bits hold.
    private static let largestScale: Int = 38

    /// `value` is as a `ColumnCursor` gives it.
    package func text(of value: RawBytes) -> String {
        if let valueSize, value.count != valueSize { return Self.binary(value) }
        switch type {
        case .boolean: return value[0] == 0 ? "false" : "true"
        case .float: return "\(value.loadUnaligned(as: Float.self))"
        case .double: return "\(value.loadUnaligned(as: Double.self))"
        case .int32 where logicalType == .unsigned: return "\(value.loadUnaligned(as: UInt32.self))"
        case .int64 where logicalType == .unsigned: return "\(value.loadUnaligned(as: UInt64.self))"
        case .int32: return text(of: Int(value.loadUnaligned(as: Int32.self)))
        case .int64: return text(of: Int(value.loadUnaligned(as: Int64.self)))
        case .int96:
            let day = Int(value.loadUnaligned(fromByteOffset: 8, as: Int32.self)) - Self.julianEpoch
            return Self.date(day: day) + " " + Self.time(Int(value.loadUnaligned(as: Int64.self)), digits: 9)
        case .bytes, .fixedBytes: return text(ofBytes: value)
        }
    }

    private func text(of number: Int) -> String {
        switch logicalType {
        case .decimal(let scale): return Self.decimal(Int128(number), scale: scale)
        case .date: return Self.date(day: number)
        case .time(let digits): return Self.time(number, digits: digits)
        case .timestamp(let digits):
            let unitsInDay = Self.secondsInDay * Self.unitsInSecond(digits: digits)
            let (day, units) = number.quotientAndRemainder(dividingBy: unitsInDay)
            // Before 1970 the remainder counts back from the next day.
            if units < 0 { return Self.date(day: day - 1) + " " + Self.time(units + unitsInDay, digits: digits) }
            return Self.date(day: day) + " " + Self.time(units, digits: digits)
        default: return String(number)
        }
    }

    private func text(ofBytes value: RawBytes) -> String {
        switch logicalType {
        case .text: return value.text
        case .decimal(let scale) where (1...MemoryLayout<Int128>.size).contains(value.count):
            let number = value.dropFirst().reduce(Int128(Int8(bitPattern: value[0]))) { $0 << 8 | Int128($1) }
            return Self.decimal(number, scale: scale)
        case .float16 where value.count == 2: return "\(value.loadUnaligned(as: Float16.self))"
        case .uuid where value.count == 16:
            return UUID(uuid: value.loadUnaligned(as: uuid_t.self)).uuidString.lowercased()
        default:
            // Older writers do not mark their text.
            let isText = value.allSatisfy { $0 >= UInt8(ascii: " ") || $0.isSpace }
            return (isText ? String(validating: value, as: UTF8.self) : nil) ?? Self.binary(value)
        }
    }

    private static func binary(_ value: RawBytes) -> String {
        guard value.count <= longestShownInHex else { return "(\(Format.bytes(value.count)))" }
        return value.map(\.hex).joined().lowercased()
    }

    private static func decimal(_ number: Int128, scale: Int) -> String {
        guard (1...largestScale).contains(scale) else { return String(number) }
        let digits = String(number.magnitude).padded(to: scale + 1, with: "0", onLeft: true)
        return (number < 0 ? "-" : "") + digits.dropLast(scale) + "." + digits.suffix(scale)
    }

    private static func date(day: Int) -> String {
        var seconds = time_t(day &* secondsInDay)
        var parts = tm()
        guard gmtime_r(&seconds, &parts) != nil else { return "day \(day)" }
        return "\(Int(parts.tm_year) + 1900)-\(twoDigits(Int(parts.tm_mon) + 1))-\(twoDigits(Int(parts.tm_mday)))"
    }

    private static func time(_ units: Int, digits: Int) -> String {
        let (seconds, fraction) = units.quotientAndRemainder(dividingBy: unitsInSecond(digits: digits))
        let clock = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(twoDigits).joined(separator: ":")
        return fraction == 0 ? clock : clock + "." + String(fraction).padded(to: digits, with: "0", onLeft: true)
    }

    private static func unitsInSecond(digits: Int) -> Int { Int(pow(10, Double(digits))) }
    private static func twoDigits(_ number: Int) -> String { String(number).padded(to: 2, with: "0", onLeft: true) }
}
