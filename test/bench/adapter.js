export async function describeAdapter() {
  // A browser that has only just started may have none at the first asking.
  const info = ((await navigator.gpu?.requestAdapter()) ?? (await navigator.gpu?.requestAdapter()))?.info;
  return info
    ? [info.vendor, info.architecture, info.isFallbackAdapter && '(a software adapter)'].filter(Boolean).join(' ')
    : 'none';
}
