export const id = 851;
export const ids = [851];
export const modules = {

/***/ 41825:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   BJ: () => (/* binding */ describeProblem),
/* harmony export */   JD: () => (/* binding */ Misbehaviour),
/* harmony export */   NL: () => (/* binding */ RunStopped),
/* harmony export */   P_: () => (/* binding */ Refusal),
/* harmony export */   bD: () => (/* binding */ messageOf),
/* harmony export */   es: () => (/* binding */ rootCause)
/* harmony export */ });
function describeProblem({ file, line, message }) {
    return file ? `${file}${line ? `:${line}` : ''}: ${message}` : message;
}
/** Bad input or set-up, found before anything is spent. The run ends as `blocked`. */
class Refusal extends Error {
    problems;
    constructor(problems) {
        const list = typeof problems === 'string' ? [{ message: problems }] : problems;
        super(list.map(describeProblem).join('\n'));
        this.problems = list;
    }
}
/** The app did something that fails its trial, and the dialog cannot go on. */
class Misbehaviour extends Error {
    rule;
    constructor(rule, message) {
        super(message);
        this.rule = rule;
    }
}
/** The run allows no more work: its budget is spent, a provider is down, or it was interrupted. */
class RunStopped extends Error {
}
function messageOf(error) {
    return error instanceof Error ? error.message : String(error);
}
/** The innermost cause, which is where Node keeps the useful part of a network error. */
function rootCause(error) {
    if (!(error instanceof Error))
        return new Error(String(error));
    const inner = error instanceof AggregateError ? error.errors[0] : error.cause;
    return inner instanceof Error ? rootCause(inner) : error;
}


/***/ }),

/***/ 99851:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

__webpack_require__.r(__webpack_exports__);
/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   main: () => (/* binding */ main)
/* harmony export */ });
/* harmony import */ var node_events__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(78474);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(73024);
/* harmony import */ var node_module__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(98995);
/* harmony import */ var node_url__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(73136);
/* harmony import */ var _errors_js__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(41825);





const states = new Map();
/** TypeScript that is written for a compiler imports `./tools.js` or `./tools` and means `./tools.ts`. */
function resolveTypeScriptImports() {
    node_module__WEBPACK_IMPORTED_MODULE_2__.registerHooks?.({
        resolve(specifier, context, next) {
            try {
                return next(specifier, context);
            }
            catch (error) {
                if (!specifier.startsWith('.') || !/\.[cm]?ts$/.test(context.parentURL ?? ''))
                    throw error;
                const meant = [specifier.replace(/(\.[cm]?)js$/, '$1ts'), `${specifier}.ts`, `${specifier}/index.ts`].find((path) => path !== specifier && (0,node_fs__WEBPACK_IMPORTED_MODULE_1__.existsSync)(new URL(path, context.parentURL)));
                if (!meant)
                    throw error;
                return next(meant, context);
            }
        },
    });
}
async function answer(request) {
    if (request.action === 'forget')
        return states.delete(request.session);
    if (/\.[cm]?ts$/.test(request.file) && !process.features.typescript)
        throw new Error(`TypeScript needs Node 22.18 or later, and this is ${process.version}.`);
    const exported = await import(/* webpackIgnore: true */ (0,node_url__WEBPACK_IMPORTED_MODULE_3__.pathToFileURL)(request.file).href);
    const work = exported.default?.default ?? exported.default;
    if (typeof work !== 'function')
        throw new Error('Its default export must be a function.');
    if (request.action === 'describe')
        return { tools: exported.tools };
    const { input, session } = request;
    if (session === undefined)
        return work(input);
    if (!states.has(session))
        states.set(session, {});
    return work({ ...input, state: states.get(session) });
}
async function main() {
    resolveTypeScriptImports();
    const send = (reply) => process.send?.(reply);
    process.on('message', async (request) => {
        try {
            send({ id: request.id, value: await answer(request) });
        }
        catch (error) {
            send({ id: request.id, error: (0,_errors_js__WEBPACK_IMPORTED_MODULE_4__/* .messageOf */ .bD)(error) });
        }
    });
    await (0,node_events__WEBPACK_IMPORTED_MODULE_0__.once)(process, 'disconnect');
    return 0;
}


/***/ })

};
