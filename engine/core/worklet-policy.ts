import { messageOf, policyNeeds } from './errors.ts';
import { scriptUrl } from './inlined.ts';
import { PolicyError, underPolicy } from './policy.ts';

/** The shortest valid module. */
const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

/** Throws a `PolicyError` where the page may not compile WebAssembly. */
export function requireWebAssembly(): void {
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_MODULE));
  } catch (error) {
    throw new PolicyError(messageOf(error));
  }
}

/**
 * Rejects with a `PolicyError` where the page may not run a worklet with WebAssembly. It tries an empty one first, since
 * standardized-audio-context leaves an unhandled rejection behind when it cannot add the real one.
 */
export async function requireWorklets(): Promise<void> {
  requireWebAssembly();
  const url = scriptUrl('');
  const refusals = await Promise.all([
    // The library fetches a worklet's script before it adds it.
    underPolicy('connect-src', url, () => fetch(url)).then(
      () => [],
      (error: unknown) => (error instanceof PolicyError ? 'connect-src blob:' : []),
    ),
    // Chromium reports no violation for a worklet, but nothing else keeps a blob from loading.
    new OfflineAudioContext(1, 1, 48_000).audioWorklet.addModule(url).then(
      () => [],
      ({ name }: Error) => (name === 'AbortError' ? 'script-src blob:' : []),
    ),
  ]);
  URL.revokeObjectURL(url);
  const needs = refusals.flat().join('; ');
  if (needs) throw new PolicyError(`its worklet is blocked; ${policyNeeds(needs)}`);
}
