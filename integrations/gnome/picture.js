import GdkPixbuf from "gi://GdkPixbuf";
import Gio from "gi://Gio";
import Shell from "gi://Shell";

Gio._promisify(Shell.Screenshot.prototype, "screenshot_window");

function decode(png) {
  return new Promise((resolve, reject) => {
    GdkPixbuf.Pixbuf.new_from_stream_async(Gio.MemoryInputStream.new_from_bytes(png), null, (_, result) => {
      try {
        resolve(GdkPixbuf.Pixbuf.new_from_stream_finish(result));
      } catch (error) {
        reject(error);
      }
    });
  });
}

/** The shell pictures all that the app draws. This cuts away the shadow, so that the image is of the window's `frame`. */
function withoutShadow(image, frame, buffer) {
  // Such a frame has a title bar that is drawn apart, and no shadow in the buffer.
  if (!buffer.contains_rect(frame)) return image;
  const scale = image.width / buffer.width;
  const [x, y, width, height] = [frame.x - buffer.x, frame.y - buffer.y, frame.width, frame.height].map((length) =>
    Math.floor(length * scale)
  );
  return image.new_subpixbuf(x, y, width, height);
}

/**
 * The front window's own pixels as RGBA, with nothing that covers it. The shell gives
 * nothing but a PNG, which stays in memory.
 */
export async function pictureOfFront() {
  const frame = global.display.focus_window.get_frame_rect();
  const buffer = global.display.focus_window.get_buffer_rect();
  const png = Gio.MemoryOutputStream.new_resizable();
  await new Shell.Screenshot().screenshot_window(false, false, png);
  png.close(null);
  const image = withoutShadow(await decode(png.steal_as_bytes()), frame, buffer).add_alpha(false, 0, 0, 0);
  return { width: image.width, height: image.height, stride: image.rowstride, pixels: image.read_pixel_bytes() };
}
