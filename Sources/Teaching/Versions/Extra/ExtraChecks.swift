import Checking
@_exported import SlowServer

/// The lessons that have a third version, by name.
package let checks: [String: Check] = ["cancel": checkCancel, "table-view": checkTableView]
