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

/**
 * The front window's own pixels as RGBA, with nothing that covers it. The shell gives
 * nothing but a PNG, which stays in memory.
 */
export async function pictureOfFront() {
  const png = Gio.MemoryOutputStream.new_resizable();
  await new Shell.Screenshot().screenshot_window(false, false, png);
  png.close(null);
  const image = (await decode(png.steal_as_bytes())).add_alpha(false, 0, 0, 0);
  return { width: image.width, height: image.height, stride: image.rowstride, pixels: image.read_pixel_bytes() };
}
