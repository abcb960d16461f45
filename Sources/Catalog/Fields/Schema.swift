import Support

/// Something that was asked of a list makes no sense there. On the command line it is wrong usage.
package struct BadQuestion: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) {
        self.description = description
    }
}

/// The fields that a list has, and which of them a name means.
package struct Schema: Sendable {
    /// The fields that some names mean.
    package struct Lookup {
        package let fields: [FieldRef]
        /// False if more rows could change that. A field that has not turned up is of unknown kind until then.
        package let isFinal: Bool
    }

    /// So many rows usually tell.
    package static let usualSample: Int = 200
    /// A field that those lack, or leave empty, is looked for in this many.
    package static let longestSample: Int = 100_000
    private static let mostNamesListed: Int = 60
    private static let longestNameListed: Int = 60

    package let columns: [Column]

    package init(of source: any RowSource, sample: Int = usualSample) {
        columns = source.columns(inFirst: sample)
    }

    /// The list's fields, and then inview's own.
    package var names: [String] {
        let own = FieldRef.Own.allCases.map(\.rawValue)
        return columns.map { FieldRef.name(ofListed: $0.name) } + own
    }

    /// Without `needsKinds`, a field counts as found even if it has had no value yet.
    /// `advice` is for a name that is like none of the fields.
    package static func lookUp(
        _ names: [String], in source: any RowSource, hasEnded: Bool, needsKinds: Bool, advice: String? = nil
    )
        throws(BadQuestion) -> Lookup
    {
        let own = names.compactMap(FieldRef.Own.init)
        if own.count == names.count { return Lookup(fields: own.map(FieldRef.own), isFinal: true) }

        let usual = Schema(of: source)
        let found = names.compactMap(usual.field).filter { !needsKinds || $0.column.kind != .unknown }
        let mayGetMore = !hasEnded && source.fieldTiming.contains(.atTheEnd)
        if found.count == names.count, !mayGetMore {
            return Lookup(fields: found, isFinal: hasEnded || !needsKinds || source.count >= usualSample)
        }
        guard hasEnded || (source.count >= longestSample && !mayGetMore) else {
            return Lookup(fields: names.map(usual.guess), isFinal: false)
        }

        let wide = Schema(of: source, sample: longestSample)
        var fields: [FieldRef] = []
        for name in names {
            guard let field = wide.field(named: name) else { throw wide.refusal(of: name, in: source, advice: advice) }
            fields.append(field)
        }
        return Lookup(fields: fields, isFinal: true)
    }

    /// The same complaint, with the fields that there are.
    package func explaining(_ complaint: String) -> BadQuestion {
        let listed = Format.list(names, atMost: Self.mostNamesListed, eachUpTo: Self.longestNameListed)
        return BadQuestion("\(complaint); the fields are \(listed)")
    }

    /// For a field that may yet turn up.
    package func guess(named name: String) -> FieldRef {
        field(named: name) ?? .listed(Column(name: String(name.trimmingPrefix(FieldRef.listPrefix)), kind: .unknown))
    }

    /// By ever looser ways of naming it.
    package func field(named written: String) -> FieldRef? {
        if let own = FieldRef.Own(rawValue: written) { return .own(own) }
        if let exact = columns.first(where: { $0.name == written }) { return .listed(exact) }

        let name = String(written.trimmingPrefix(FieldRef.listPrefix))
        if let exact = columns.first(where: { $0.name == name }) { return .listed(exact) }
        let inOtherCase = columns.filter { $0.name.lowercased() == name.lowercased() }
        let nested = columns.filter { $0.name.lowercased().hasSuffix("." + name.lowercased()) }
        let candidates = inOtherCase.isEmpty ? nested : inOtherCase
        if candidates.count == 1 { return .listed(candidates[0]) }
        // The other two change what a command needs, which is settled before any list is read.
        if let own = FieldRef.Own(rawValue: written.lowercased()), own != .mark, own != .record { return .own(own) }

        // An array may be longer further down.
        let array = Field.arrayName(of: name)
        let isElement = columns.contains { $0.isArray && $0.name == array }
        return isElement ? .listed(Column(name: name, kind: .unknown)) : nil
    }

    private func refusal(of name: String, in source: any RowSource, advice: String?) -> BadQuestion {
        var complaint = "there is no field \(name)"
        if source.count >= Self.longestSample, source.fieldTiming.contains(.unannounced) {
            complaint += " within the limit of the first \(Format.count(Self.longestSample, "row"))"
        }
        if let nearest = Suggestion.nearest(to: name, among: names) {
            complaint += " (did you mean \(nearest)?)"
        } else if let advice {
            complaint += " (\(advice))"
        }
        return explaining(complaint)
    }
}
