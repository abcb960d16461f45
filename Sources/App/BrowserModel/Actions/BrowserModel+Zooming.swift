import Graphics
import Imaging
import Requests

/// Looking closely, in full screen. The keys that size and move mean the picture there, and not the rows.
extension BrowserModel {
    /// The part of the selected picture that is in view. There is none unless it is zoomed into.
    package var detailRequest: PictureRequest? {
        guard let preview = previewRequest, let detail = zoom.detail(in: preview.options.pixelBox) else { return nil }
        let options = RenderOptions(
            box: preview.options.box, filter: filter, display: navigation.display, detail: detail)
        return PictureRequest(key: preview.key.with(.detail), picture: preview.picture, options: options)
    }

    mutating func resize(by step: Int) {
        guard navigation.arrangement.isFullScreen else { return navigation.resizePictures(by: step) }
        if let box = zoomBox { zoom.step(by: step, in: box) }
    }

    mutating func move(across: Int = 0, down: Int = 0) {
        if zoom.isOn, let box = zoomBox {
            zoom.pan(across: across, down: down, in: box)
        } else if across != 0 {
            navigation.move(by: across)
        } else {
            navigation.move(lines: down)
        }
    }

    /// A zoom belongs to one picture in full screen.
    mutating func dropZoomIfItHasLeft() {
        if !navigation.arrangement.isFullScreen { zoom.leave() }
        guard zoomedRow != selectedRow else { return }
        zoom = Zoom()
        zoomedRow = selectedRow
    }

    private var zoomBox: PixelSize? {
        let box = navigation.layout.previewPicture.size
        guard !box.isEmpty, navigation.display.graphics != .none else { return nil }
        return RenderOptions(box: box, filter: filter, display: navigation.display).pixelBox
    }
}
