/** A failed allocation makes every later use of it invalid, so it is the likelier cause and comes first. */
const KINDS: GPUErrorFilter[] = ['out-of-memory', 'internal', 'validation'];
const LONGEST_MESSAGE = 300;

function refusal(error: GPUError): Error {
  const cause = error.message.trim().split('\n')[0].slice(0, LONGEST_MESSAGE).replace(/\.$/, '');
  return new Error(
    `the GPU ${error instanceof GPUOutOfMemoryError ? 'ran out of memory' : 'refused a command'} (${cause})`,
  );
}

/** Runs `work` at once. It rejects if the GPU refuses any call that `work` makes before it first waits. */
export async function checked<T>(device: GPUDevice, work: () => T | Promise<T>): Promise<T> {
  for (const kind of KINDS) device.pushErrorScope(kind);
  const result = (async () => work())();
  // A refusal is the cause of whatever else went wrong.
  result.catch(() => undefined);
  // A lost device has no errors to tell, and its loss is dealt with elsewhere.
  const errors = await Promise.all(KINDS.map(() => device.popErrorScope().catch(() => null)));
  const error = errors.findLast(Boolean);
  if (error) throw refusal(error);
  return result;
}
