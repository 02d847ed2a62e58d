// The stand-in's cache service: keys are immutable, and an entry belongs to the ref that wrote it.
import { twirpError } from './state.js';

const own = (github, run, { key, version }) =>
  github.cacheEntries.find((entry) => entry.ref === run.ref && entry.key === key && entry.version === version);

export const cacheService = {
  CreateCacheEntry(github, run, request) {
    if (own(github, run, request)) return twirpError(409, 'already_exists', 'a cache entry with this key exists');
    const blob = github.addBlob('application/octet-stream');
    github.cacheEntries.push({ ref: run.ref, key: request.key, version: request.version, blob });
    return { json: { ok: true, signed_upload_url: blob.url } };
  },

  FinalizeCacheEntryUpload(github, run, request) {
    const entry = own(github, run, request);
    if (entry?.blob.bytes?.length !== Number(request.size_bytes)) return twirpError(404, 'not_found', 'no such upload');
    entry.finalized = true;
    return { json: { ok: true, entry_id: String(github.cacheEntries.indexOf(entry) + 1) } };
  },

  GetCacheEntryDownloadURL(github, run, { key, restore_keys: restoreKeys = [], version }) {
    for (const ref of [run.ref, github.defaultRef]) {
      const visible = github.cacheEntries.filter((one) => one.finalized && one.ref === ref && one.version === version);
      for (const wanted of [key, ...restoreKeys]) {
        const entry =
          visible.find((one) => one.key === wanted) ?? visible.findLast((one) => one.key.startsWith(wanted));
        if (entry) return { json: { ok: true, signed_download_url: entry.blob.url, matched_key: entry.key } };
      }
    }
    return { json: { ok: false } };
  },
};
