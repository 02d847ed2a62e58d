// The stand-in's blob storage, as much of Azure's protocol as the toolkit uses.
export function serveBlob(github, request, url, body) {
  const blob = github.blobs.get(url.pathname.split('/').at(-1));
  if (!blob) return { status: 404 };
  if (url.searchParams.get('sig') !== new URL(blob.url).searchParams.get('sig')) return { status: 403 };
  if (request.method !== 'PUT') {
    if (!blob.bytes) return { status: 404 };
    return { headers: { 'content-type': blob.contentType, 'content-length': blob.bytes.length }, bytes: blob.bytes };
  }
  const part = url.searchParams.get('comp');
  if (part === 'block') {
    blob.blocks.set(url.searchParams.get('blockid'), body);
  } else if (part === 'blocklist') {
    const ids = [...body.toString().matchAll(/<Latest>(.*?)<\/Latest>/g)];
    blob.bytes = Buffer.concat(ids.map(([, id]) => blob.blocks.get(id)));
  } else {
    blob.bytes = body;
  }
  return { status: 201 };
}
