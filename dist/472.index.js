export const id = 472;
export const ids = [472];
export const modules = {

/***/ 48472:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {


// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  mcpToolbox: () => (/* binding */ mcpToolbox)
});

// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/public-CN4qhfnu.mjs + 3 modules
var public_CN4qhfnu = __webpack_require__(77562);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/src-CwK0oHtt.mjs
var src_CwK0oHtt = __webpack_require__(73750);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/cfWorkerProvider-C9qkmmhr.mjs
var cfWorkerProvider_C9qkmmhr = __webpack_require__(19134);
// EXTERNAL MODULE: ./lib/dist/build.js
var build = __webpack_require__(98744);
// EXTERNAL MODULE: ./lib/dist/errors.js
var errors = __webpack_require__(41825);
// EXTERNAL MODULE: ./lib/dist/time-limit.js
var time_limit = __webpack_require__(72185);
// EXTERNAL MODULE: external "node:timers/promises"
var promises_ = __webpack_require__(58500);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/index.mjs + 1 modules
var dist = __webpack_require__(62314);
// EXTERNAL MODULE: ./node_modules/@modelcontextprotocol/client/dist/stdio.mjs
var stdio = __webpack_require__(42494);
// EXTERNAL MODULE: ./lib/dist/limits.js
var limits = __webpack_require__(52126);
// EXTERNAL MODULE: ./lib/dist/process/child.js
var process_child = __webpack_require__(39132);
;// CONCATENATED MODULE: ./lib/dist/tools/mcp-links.js






const TOO_LARGE = `sent a message larger than the limit of ${(0,limits/* megabytes */.i)(limits/* LIMITS */.b.replyBytes)}`;
/** A chatty server is drained. This much without a message is a loop, which would take a core until the timeout. */
const FLOOD_BYTES = 64 * limits/* LIMITS */.b.replyBytes;
/** Settles when the server has written too much error output since it last said anything. */
function flooded(child) {
    let size = 0;
    child.process.stdout?.on('data', () => {
        size = 0;
    });
    return new Promise((resolve) => {
        child.process.stderr?.on('data', (text) => {
            size += text.length;
            if (size <= FLOOD_BYTES)
                return;
            resolve('flooded its error output and gave no answer');
            child.kill();
        });
    });
}
/** The SDK's own transport ends only the process that it started, and does not say how one ended. */
function stdioLink({ command = '', args, env }, cwd) {
    const child = new process_child/* Child */.R(command, args, { cwd, env: { ...(0,stdio/* getDefaultEnvironment */.fL)(), ...env }, stdio: 'pipe' });
    const buffer = new src_CwK0oHtt.l({ maxBufferSize: limits/* LIMITS */.b.replyBytes });
    const transport = {
        async start() { },
        async send(message) {
            child.process.stdin?.write((0,src_CwK0oHtt.f)(message));
        },
        async close() {
            transport.onclose?.();
        },
    };
    const overflowed = new Promise((resolve) => {
        child.process.stdout?.on('data', (chunk) => {
            try {
                buffer.append(chunk);
            }
            catch {
                resolve(TOO_LARGE);
            }
            for (;;) {
                try {
                    const message = buffer.readMessage();
                    if (!message)
                        return;
                    transport.onmessage?.(message);
                }
                catch {
                    // A line of JSON that is no message, such as a log entry.
                }
            }
        });
    });
    return {
        transport,
        broken: Promise.race([overflowed, flooded(child), child.ended]),
        lastWords: () => child.lastWords,
        end: () => child.stop(),
    };
}
function httpLink({ url = '', headers }) {
    if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
        throw new Error('`app.mcp.url` must start with http:// or https:// and name a host.');
    let markBroken;
    const broken = new Promise((resolve) => {
        markBroken = resolve;
    });
    // When a reply's stream breaks, the client only waits for its timeout.
    const watchedFetch = async (address, init) => {
        const response = await fetch(address, init);
        if (!response.body || init?.method !== 'POST')
            return response;
        let size = 0;
        const counter = new TransformStream({
            transform(chunk, controller) {
                size += chunk.length;
                if (size > limits/* LIMITS */.b.replyBytes) {
                    markBroken(TOO_LARGE);
                    controller.terminate();
                }
                else
                    controller.enqueue(chunk);
            },
        });
        response.body
            .pipeTo(counter.writable)
            .catch((error) => error && markBroken(`broke off its reply (${(0,errors/* rootCause */.es)(error).message})`));
        return new Response(counter.readable, response);
    };
    const transport = new dist/* StreamableHTTPClientTransport */.jS(new URL(url), { requestInit: { headers }, fetch: watchedFetch });
    const end = () => Promise.race([transport.terminateSession().catch(() => { }), (0,promises_.setTimeout)(1000, undefined, { ref: false })]);
    return { transport, broken, lastWords: () => '', end };
}
function openLink(settings, cwd) {
    return settings.url ? httpLink(settings) : stdioLink(settings, cwd);
}

// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
// EXTERNAL MODULE: ./lib/dist/json.js
var json = __webpack_require__(72184);
// EXTERNAL MODULE: ./lib/dist/tools/toolbox.js
var toolbox = __webpack_require__(13419);
;// CONCATENATED MODULE: ./lib/dist/tools/mcp-view.js



/** By MCP Apps' `ui.visibility`, or by ChatGPT's older key. */
function isVisibleTo(audience, { _meta = {} }) {
    if (audience === 'model' && _meta['openai/visibility'] === 'private')
        return false;
    const visibility = (0,json/* isRecord */.u4)(_meta.ui) ? _meta.ui.visibility : undefined;
    return visibility === undefined || [visibility].flat().includes(audience);
}
function catalogOf(tools, instructions) {
    const visible = tools.filter((tool) => isVisibleTo('model', tool));
    return {
        contract: {
            instructions,
            tools: visible.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
        },
        names: tools.map(({ name }) => name),
        modelOnly: tools.filter((tool) => !isVisibleTo('app', tool)).map(({ name }) => name),
    };
}
/** From an allow-list, since `_meta` can sit on every block and inside a resource. */
function textOf(block) {
    if (block.type === 'text')
        return block.text;
    if (block.type === 'resource')
        return 'text' in block.resource ? block.resource.text : `[resource ${block.resource.uri}]`;
    return block.type === 'resource_link' ? `[resource ${block.uri}]` : `[${block.type} ${block.mimeType}]`;
}
function outputOf(raw, { mcp, errorCodePath }) {
    const { content = [], structuredContent, isError = false, _meta = {} } = (0,json/* refuseDeep */.zM)("The tool's result", raw);
    const text = content.map(textOf).join('\n');
    const parsed = (0,json/* refuseDeep */.zM)("The tool's result", (0,json/* parseJson */.qF)(text));
    const value = structuredContent ?? parsed ?? text;
    const saysMore = structuredContent !== undefined && text !== '' && !(0,external_node_util_.isDeepStrictEqual)(parsed, structuredContent);
    const both = [saysMore && text, JSON.stringify(structuredContent)].filter(Boolean).join('\n');
    // The protocol's own entries, such as the server's name, are not the app's secrets.
    const meta = Object.entries(_meta).filter(([key]) => !key.startsWith('io.modelcontextprotocol/'));
    return {
        result: {
            value,
            text: saysMore ? text : undefined,
            error: (0,toolbox/* errorOf */.M)(value, isError, errorCodePath),
            _meta: meta.length > 0 ? Object.fromEntries(meta) : undefined,
        },
        shown: structuredContent === undefined || mcp?.modelSees === 'content' ? text : both,
    };
}

;// CONCATENATED MODULE: ./lib/dist/tools/mcp.js







/** A server may offer its widget's tools only to a host that can show the widget. */
const CAPABILITIES = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] } } };
/** The deadline is ours, and the client's own 60 seconds must not come first. */
const NO_TIMEOUT = { timeout: 2 ** 31 - 1 };
function describeFailure(error) {
    const status = error.status;
    const advice = status === 401 || status === 403 ? ' Check `app.mcp.headers`.' : '';
    return `failed${status ? ` with HTTP ${status}` : ''}: ${(0,errors/* rootCause */.es)(error).message.replace(/\.$/, '')}.${advice}`;
}
async function connect({ app, settings, cwd, deadline }, mode) {
    const link = openLink(settings, cwd);
    const client = new public_CN4qhfnu.t({ name: 'golden-eval', version: build/* build */.j.version }, {
        capabilities: CAPABILITIES,
        versionNegotiation: { mode },
        jsonSchemaValidator: new cfWorkerProvider_C9qkmmhr.t(),
    });
    const close = async () => {
        await link.end();
        await client.close();
    };
    async function ask(when, request) {
        const fail = (how, cause) => Promise.reject(new Error(`${when}, the MCP server ${how}`, { cause }));
        try {
            return await (0,time_limit/* withDeadline */.N)(`${when}, the MCP server`, deadline, () => Promise.race([
                link.broken.then((how) => fail(`${how}.`)),
                request().catch((error) => fail(describeFailure(error), error)),
            ]));
        }
        catch (error) {
            throw deadline.signal.aborted
                ? error
                : new Error((0,errors/* messageOf */.bD)(error) + link.lastWords(), { cause: error.cause });
        }
    }
    try {
        const catalog = await ask('At its start', async () => {
            await client.connect(link.transport, NO_TIMEOUT);
            const { tools } = await client.listTools(undefined, NO_TIMEOUT);
            return catalogOf(tools, client.getInstructions());
        });
        const call = (name, args) => ask(`In ${name}`, async () => {
            try {
                return outputOf(await client.callTool({ name, arguments: args }, NO_TIMEOUT), app);
            }
            catch (error) {
                // The server answered, and said no. That is the tool's error, as it would be for a real host.
                if (!(error instanceof src_CwK0oHtt.ct))
                    throw error;
                return { result: { value: error.message, error: { code: String(error.code) } }, shown: error.message };
            }
        });
        return { catalog, call, close };
    }
    catch (error) {
        await close();
        throw error;
    }
}
/** The handshake that most servers speak comes first: probing for the newer one stalls or ends some of them. */
async function mcpToolbox(options) {
    try {
        return await connect(options, 'legacy');
    }
    catch (error) {
        const { cause } = error;
        const wasDeclined = cause instanceof src_CwK0oHtt.ct || cause?.status === 400;
        if (!wasDeclined)
            throw error;
        return connect(options, 'auto');
    }
}


/***/ })

};
