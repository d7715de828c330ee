export async function describeAdapter() {
  const info = (await navigator.gpu?.requestAdapter())?.info;
  return info ? `${info.vendor} ${info.architecture}${info.isFallbackAdapter ? ' (a software adapter)' : ''}` : 'none';
}
