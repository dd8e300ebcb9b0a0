/** What the page calls each key of the settings, in its row and in any message about it. */
export const LABELS = {
  "enabled": "Record",
  "content": "Text",
  "snapshots": "Text on screen",
  "ocr.apps": "Apps read by OCR",
  "idleMinutes": "Away after",
  "sampleSeconds": "Look again every",
  "retentionDays": "Keep history for",
  "maxSizeGb": "Most space for history",
  "screenshots.enabled": "Take screenshots",
  "screenshots.quality": "JPEG quality",
  "screenshots.width": "Greatest width",
  "screenshots.retentionDays": "Keep screenshots for",
  "screenshots.maxSizeGb": "Most space for screenshots",
  "digests.enabled": "Write digests",
  "digests.minutes": "One digest every",
  "digests.rollup": "Roll up every 6 hours",
  "digests.writer": "Writer",
  "digests.model": "Model",
  "digests.command": "Command",
};

export type SettingKey = keyof typeof LABELS;
