/** Icon fonts draw their pictures for characters of the private use areas, which mean nothing in another font. */
const GLYPH = /\p{Co}/u;
const GLYPHS = / ?\p{Co}[\p{Co}\ufe0f ]*/gu;

function withoutGlyphs(line: string): string {
  return line.replace(GLYPHS, (_, at: number) => at === 0 ? "" : " ").trimEnd();
}

/** `text` without icons, and without the lines that had nothing else. */
export function withoutIconGlyphs(text: string): string {
  if (!GLYPH.test(text)) return text;
  return text.split("\n").flatMap((line) => GLYPH.test(line) ? withoutGlyphs(line) || [] : line).join("\n");
}
