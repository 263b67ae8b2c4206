import { renderSVG } from "uqr";

/** As a URL for an image. */
export function qrCodeOf(text: string): string {
  return `data:image/svg+xml,${encodeURIComponent(renderSVG(text, { border: 4 }))}`;
}
