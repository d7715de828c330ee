// What a page's Content-Security-Policy blocks fails like anything else. These tell it apart, and name the directive.
import { policyNeeds } from './errors.ts';

/** The page's policy has blocked something. The message says what to allow. */
export class PolicyError extends Error {}

/** Browsers report a violation just after the failure that it causes. */
const REPORT_DELAY_MS = 20;

/** Runs `request`, which asks for `url`. If it fails because `directive` blocks that, the error is a `PolicyError`. */
export async function underPolicy<T>(directive: string, url: string, request: () => Promise<T>): Promise<T> {
  let source: string | undefined;
  const onViolation = ({ disposition, effectiveDirective, blockedURI }: SecurityPolicyViolationEvent): void => {
    if (disposition !== 'enforce' || effectiveDirective !== directive) return;
    const { href, origin, protocol } = new URL(url, document.baseURI);
    // A report gives a URL's start: its scheme alone for blob: and data:.
    if (href.startsWith(blockedURI)) source = protocol.startsWith('http') ? origin : protocol;
  };
  globalThis.addEventListener?.('securitypolicyviolation', onViolation);
  try {
    return await request();
  } catch (error) {
    if (!source) await new Promise((resolve) => setTimeout(resolve, REPORT_DELAY_MS));
    throw source ? new PolicyError(`it is blocked; ${policyNeeds(`${directive} ${source}`)}`) : error;
  } finally {
    globalThis.removeEventListener?.('securitypolicyviolation', onViolation);
  }
}
