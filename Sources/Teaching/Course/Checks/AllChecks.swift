import Checking
// So that a lesson's code needs no import of it, as in an app that has the stand-in among its own files.
@_exported import SlowServer

/// By the name of their lesson.
package let checks: [String: Check] = [
    "main-thread": checkMainThread,
    "cancel": checkCancel,
    "finish-early": checkFinishEarly,
    "lifecycle": checkLifecycle,
    "copied-class": checkCopiedClass,
    "dependents": checkDependents,
    "table-view": checkTableView,
    "stale-row": checkStaleRow,
    "tasks": checkTasks,
    "long-loop": checkLongLoop,
    "slideshow": checkSlideshow,
    "unstructured": checkUnstructured,
    "early-cancel": checkEarlyCancel,
    "time-out": checkTimeOut,
    "stream": checkStream,
    "search": checkSearch,
    "serial-order": checkSerialOrder,
    "fan-in": checkFanIn,
    "group": checkGroup,
]
