// The older cache protocol, which an Enterprise Server speaks, over the same entries.
import { cacheService } from './cache.js';

export function serveCacheV1(github, run, { method }, url, body) {
  const query = url.searchParams;
  if (method === 'GET') {
    const [key, ...restoreKeys] = query.get('keys').split(',');
    const wanted = { key, restore_keys: restoreKeys, version: query.get('version') };
    const { json } = cacheService.GetCacheEntryDownloadURL(github, run, wanted);
    return json.ok
      ? { json: { cacheKey: json.matched_key, archiveLocation: json.signed_download_url } }
      : { status: 204 };
  }
  const id = /\/caches\/(\d+)$/.exec(url.pathname)?.[1];
  if (!id) {
    const reply = cacheService.CreateCacheEntry(github, run, JSON.parse(body));
    return reply.json.ok ? { status: 201, json: { cacheId: github.cacheEntries.length } } : reply;
  }
  const entry = github.cacheEntries[id - 1];
  if (method === 'PATCH') entry.blob.bytes = body;
  else entry.finalized = entry.blob.bytes?.length === JSON.parse(body).size;
  return { status: 204 };
}
