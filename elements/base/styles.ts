const sheetsByDocument = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** Styles a shadow root, once. A sheet belongs to one document, so call it again when the root moves to another. */
export function adoptCss(root: ShadowRoot, css: string): void {
  const { ownerDocument } = root;
  if (!ownerDocument.defaultView) return;
  const sheets = sheetsByDocument.get(ownerDocument) ?? new Map<string, CSSStyleSheet>();
  sheetsByDocument.set(ownerDocument, sheets);
  let sheet = sheets.get(css);
  if (!sheet) {
    sheets.set(css, (sheet = new ownerDocument.defaultView.CSSStyleSheet()));
    sheet.replaceSync(css);
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
