import type { Command } from "commander";
import type { Context } from "../context.ts";
import type { OcrApps } from "../operations/ocr.ts";
import { define, print, type Register } from "./command.ts";

function render({ apps, problem }: OcrApps): string {
  if (!apps.length) return "OCR is off. `daybook ocr add APP` turns it on for an app that gives no text.";
  return `OCR reads: ${apps.join(", ")}.${problem ? `\n${problem.cause} ${problem.remedy}` : ""}`;
}

/** The apps that OCR reads. If Tesseract is missing, a person at a terminal is first offered it. */
export async function offerTesseract(context: Context): Promise<OcrApps> {
  const { ocrApps } = await import("../operations/ocr.ts");
  if ((await ocrApps(context, {})).problem) await (await context.platform()).offerTesseract?.();
  return await ocrApps(context, {});
}

export const register: Register = (program, context) => {
  const ocr = define(program, "ocr", "list the apps whose text is read from their pixels", "ocr add kitty")
    .action(async (_: unknown, command: Command) => {
      print(command, await (await import("../operations/ocr.ts")).ocrApps(context, {}), render);
    });

  define(ocr, "add <app>", "read an app by OCR, by the name that `doctor` gives it", "ocr add kitty")
    .action(async (id: string, _: unknown, command: Command) => {
      await (await import("../operations/ocr.ts")).setAppOcr(context, { id, on: true });
      print(command, await offerTesseract(context), render);
    });

  define(ocr, "remove <app>", "stop reading an app by OCR", "ocr remove kitty")
    .action(async (id: string, _: unknown, command: Command) => {
      print(command, await (await import("../operations/ocr.ts")).setAppOcr(context, { id, on: false }), render);
    });
};
