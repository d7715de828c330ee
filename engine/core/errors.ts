/** Tells the page's author which directive and source to add, such as `worker-src blob:`. */
export const policyNeeds = (source: string): string => `allow "${source}" in the page's Content-Security-Policy`;

/** Each browser has its own words for this, and none names the directive to add. Decoders wrap them in their own. */
const WEBASSEMBLY_REFUSED = /WebAssembly.*(CSP|Content Security Policy)/is;

/** The text of anything thrown. */
export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return WEBASSEMBLY_REFUSED.test(text)
    ? `WebAssembly is blocked; ${policyNeeds("script-src 'wasm-unsafe-eval'")}`
    : text;
}
