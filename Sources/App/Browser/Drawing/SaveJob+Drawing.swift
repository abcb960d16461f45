import ScreenBasics
import Support
import Terminal

extension SaveJob {
    func draw(on canvas: inout Canvas, in area: Rect) {
        canvas.write(
            left: .progressBar(fraction, width: 16) + " " + summary,
            right: .hints([isOver ? ("Esc", "close") : ("x", "cancel")]), in: area.line(0))
        let tables = area.inset(top: 1)
        canvas.write(JobTables(of: saver.activity) { self.table[$0.row].name }.lines(in: tables.size), in: tables)
    }
}
