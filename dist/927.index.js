export const id = 927;
export const ids = [927];
export const modules = {

/***/ 60927:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  main: () => (/* binding */ main)
});

// EXTERNAL MODULE: ./lib/dist/errors.js
var errors = __webpack_require__(41825);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(31421);
// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: external "node:util"
var external_node_util_ = __webpack_require__(57975);
;// CONCATENATED MODULE: ./lib/dist/github/checkout.js




/** The HEAD of the checkout that holds the config, and of the workspace: a job may have several. */
async function checkedOutCommits(config) {
    const folders = new Set([(0,external_node_path_.dirname)(config), ...((0,external_node_fs_.existsSync)('.git') ? ['.'] : [])]);
    const heads = await Promise.all([...folders].map(headOf));
    return heads.filter((head) => head !== undefined);
}
async function headOf(cwd) {
    try {
        // In a container job the checkout belongs to another user.
        const { stdout } = await (0,external_node_util_.promisify)(external_node_child_process_.execFile)('git', ['-c', 'safe.directory=*', 'rev-parse', 'HEAD'], { cwd });
        return stdout.trim();
    }
    catch {
        return undefined;
    }
}

// EXTERNAL MODULE: ./lib/dist/github/credentials.js
var github_credentials = __webpack_require__(78292);
// EXTERNAL MODULE: ./lib/dist/github/gate.js
var gate = __webpack_require__(63471);
// EXTERNAL MODULE: ./node_modules/zod/v4/classic/schemas.js + 7 modules
var schemas = __webpack_require__(53339);
// EXTERNAL MODULE: ./lib/dist/records/status.js
var records_status = __webpack_require__(99231);
;// CONCATENATED MODULE: ./lib/dist/github/inputs.js



const MODES = ['auto', 'run', 'check'];
const count = schemas/* string */.YjP()
    .regex(/^[1-9]\d{0,5}$/, 'a whole number from 1 to 999999')
    .transform(Number);
const inputsSchema = schemas/* object */.Ikc({
    enabled: schemas/* string */.YjP()
        .transform((text) => text.toLowerCase() === 'true')
        .default(false),
    config: schemas/* string */.YjP().default('golden-eval.yaml'),
    mode: schemas/* enum */.k5n(MODES, `one of ${MODES.join(', ')}`).default('auto'),
    kind: schemas/* enum */.k5n(records_status/* KINDS */.GW, `one of ${records_status/* KINDS */.GW.join(', ')}`).optional(),
    tags: schemas/* string */.YjP()
        .transform(listOf)
        .refine((tags) => tags.length > 0, 'tags separated by commas')
        .optional(),
    repetitions: count.optional(),
    'accept-baseline': schemas/* string */.YjP().transform(acceptanceOf).default(false),
    'retention-days': count.default(30),
});
function parseInputs(given) {
    const parsed = inputsSchema.safeParse(given);
    if (parsed.success)
        return parsed.data;
    return new errors/* Refusal */.P_(parsed.error.issues.map(({ path, message }) => {
        const name = String(path[0]);
        return { message: `The input ${name} is "${given[name]}", but must be ${message}. Mend it in the workflow.` };
    }));
}
function listOf(text) {
    return text
        .split(/[,\n]/)
        .map((item) => item.trim())
        .filter(Boolean);
}
function acceptanceOf(text) {
    if (/^(true|false)$/i.test(text))
        return text.toLowerCase() === 'true';
    const ids = listOf(text);
    return ids.length > 0 && ids;
}

// EXTERNAL MODULE: ./node_modules/@actions/core/lib/core.js + 7 modules
var core = __webpack_require__(33838);
// EXTERNAL MODULE: ./lib/dist/redact/redactor.js + 2 modules
var redact_redactor = __webpack_require__(19412);
// EXTERNAL MODULE: ./lib/dist/report/escape.js
var report_escape = __webpack_require__(65812);
// EXTERNAL MODULE: ./lib/dist/report/text.js
var report_text = __webpack_require__(63152);
;// CONCATENATED MODULE: ./lib/dist/github/log.js




function createLog(secrets) {
    const redactor = new redact_redactor/* Redactor */.p({ secrets });
    const notes = [];
    const noting = (write) => (message) => {
        const text = redactor.text(message);
        notes.push(text);
        write((0,report_escape/* logSafe */.sN)(text));
    };
    return {
        progress: (progress) => core/* info */.pq((0,report_text/* progressLine */.o)(progress)),
        info: (message) => core/* info */.pq((0,report_escape/* logSafe */.sN)(redactor.text(message))),
        note: noting(core/* info */.pq),
        warn: noting(core/* warning */.$e),
        error: noting(core/* error */.z3),
        takeNotes: () => notes.splice(0),
    };
}

// EXTERNAL MODULE: external "node:fs/promises"
var promises_ = __webpack_require__(51455);
// EXTERNAL MODULE: ./lib/dist/report/markdown.js
var markdown = __webpack_require__(30790);
;// CONCATENATED MODULE: ./lib/dist/github/annotations.js


/** The runner shows no more than this of each level for a step. */
const MOST_PER_LEVEL = 10;
/** The verdict comes first, so that the limit never drops it. */
function annotationsOf(report) {
    const red = records_status/* EXIT_CODES */.ai[report.status] !== 0;
    const placed = new Set(report.problems.map(errors/* describeProblem */.BJ));
    const reasons = report.reasons.filter((reason) => !placed.has(reason));
    const title = `golden-eval: ${report.status}`;
    const all = [
        ...(red && reasons.length > 0 ? [{ level: 'error', title, message: reasons.join(' ') }] : []),
        ...report.problems.map((problem) => ({ level: 'error', title, ...problem })),
        ...report.warnings.map((message) => ({ level: 'warning', title: 'golden-eval', message })),
        ...report.cases.flatMap((result) => caseAnnotation(result, red ? 'error' : 'warning')),
    ];
    return ['error', 'warning'].flatMap((level) => all.filter((one) => one.level === level).slice(0, MOST_PER_LEVEL));
}
function caseAnnotation(result, level) {
    const { id, status, baseline, file, line } = result;
    if (status === 'failed' || status === 'error') {
        const message = result.trials.find((trial) => trial.status === status)?.reasons.join(' ') || status;
        return [{ level, title: `${id}: ${status}`, message, file, line }];
    }
    if (baseline?.verdict !== 'regressed')
        return [];
    const message = baseline.reason ?? `Overall fell from ${baseline.overall} to ${result.scores.overall}.`;
    return [{ level, title: `${id}: regressed`, message, file, line }];
}

// EXTERNAL MODULE: ./lib/dist/github/names.js
var names = __webpack_require__(8222);
;// CONCATENATED MODULE: ./lib/dist/github/publish.js









/** Shows the verdict everywhere that needs no network: summary, outputs, log and annotations. */
async function publish(outcome, log) {
    const { report, dir } = outcome;
    await addToSummary((0,markdown/* renderMarkdown */.G)(report), log);
    const outputs = {
        status: report.status,
        total: report.totals.cases,
        passed: report.totals.passed,
        failed: report.totals.failed,
        regressions: report.totals.regressions,
        'mean-overall': report.totals.meanOverall === null ? '' : Number(report.totals.meanOverall.toFixed(2)),
        'cost-usd': Number(report.usage.usd.toFixed(6)),
        'report-path': dir ? (0,external_node_path_.join)(dir, 'report.json') : '',
        'artifact-url': '',
    };
    for (const [name, value] of Object.entries(outputs))
        core/* setOutput */.uH(name, value);
    core/* info */.pq((0,report_text/* renderText */.S)(report, { color: false }));
    for (const { level, title, message, file, line } of annotationsOf(report)) {
        const annotate = level === 'error' ? core/* error */.z3 : core/* warning */.$e;
        annotate((0,report_escape/* logSafe */.sN)(message), { title: (0,report_escape/* logSafe */.sN)(title), file: file && (0,report_escape/* logSafe */.sN)(file), startLine: line });
    }
    return outcome;
}
/** A failed upload only warns: the verdict is out already, and stands. */
async function uploadReports({ dir }, artifacts, run, inputs, log) {
    if (!dir)
        return;
    try {
        const id = await artifacts.upload((0,names/* reportName */.e6)(inputs.config, inputs.kind, run), dir, inputs['retention-days']);
        const url = `${run.url}/artifacts/${id}`;
        core/* setOutput */.uH('artifact-url', url);
        await addToSummary(`[Download the full reports](${url})`, log);
    }
    catch (error) {
        log.warn(`The reports could not be uploaded (${(0,errors/* messageOf */.bD)(error)}). The verdict stands. They are in ${dir}.`);
        await addToSummary('', log);
    }
}
async function publishCrash(message, log) {
    log.error(`golden-eval could not finish: ${message}`);
    await addToSummary('## golden-eval: error', log);
    core/* setOutput */.uH('status', 'error');
}
async function addToSummary(markdown, log) {
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (!file)
        return;
    const notes = log.takeNotes().map((note) => `> ${(0,report_escape/* markdownSafe */.Vk)(note)}`);
    try {
        await (0,promises_.appendFile)(file, `${[markdown, ...notes].join('\n\n')}\n\n`);
    }
    catch (error) {
        log.warn(`The job summary could not be written (${(0,errors/* messageOf */.bD)(error)}). The verdict is in this log.`);
    }
}

// EXTERNAL MODULE: ./lib/dist/github/runner.js
var runner = __webpack_require__(49238);
// EXTERNAL MODULE: ./lib/dist/run/perform.js + 41 modules
var perform = __webpack_require__(52809);
;// CONCATENATED MODULE: ./lib/dist/action.js










async function main() {
    const credentials = (0,github_credentials/* takeCredentials */._)();
    const log = createLog(credentials.secrets);
    try {
        const { report } = await act((0,runner/* readWorkflowRun */.h)(credentials.env), credentials, log);
        return records_status/* EXIT_CODES */.ai[report.status];
    }
    catch (error) {
        await publishCrash((0,errors/* messageOf */.bD)(error), log);
        return records_status/* EXIT_CODES */.ai.error;
    }
}
async function act(run, credentials, log) {
    const inputs = parseInputs(credentials.inputs);
    const job = {
        config: '',
        env: credentials.env,
        secrets: credentials.secrets,
        selection: {},
        origin: { commit: run.sha || null, runId: run.id, attempt: run.attempt },
        outDir: (0,runner/* newTempPath */.Q)('reports'),
        signal: interruption(),
        onProgress: log.progress,
    };
    if (inputs instanceof errors/* Refusal */.P_) {
        return publish(await (0,perform/* perform */.y)(job, { mode: 'stop', status: 'blocked', reason: inputs.message }), log);
    }
    const { config, kind, tags, repetitions } = inputs;
    const configured = { ...job, config, selection: { kind, tags }, repetitions };
    const decision = (0,gate/* decide */.L)(run, inputs, await checkedOutCommits(config));
    if (decision.mode === 'run')
        return paidRun(configured, inputs, run, credentials, log);
    if (decision.mode === 'check')
        log.note(decision.reason);
    return publish(await (0,perform/* perform */.y)(configured, decision), log);
}
async function paidRun(job, inputs, run, credentials, log) {
    const manual = run.event === 'workflow_dispatch';
    if (inputs['accept-baseline'] && !manual) {
        log.warn('The input accept-baseline was ignored: only a manual run (workflow_dispatch) can accept a baseline.');
    }
    const { openServices } = await Promise.all(/* import() */[__webpack_require__.e(841), __webpack_require__.e(650)]).then(__webpack_require__.bind(__webpack_require__, 99650));
    const services = openServices({ run, credentials, config: job.config, signal: job.signal, log });
    const outcome = await (0,perform/* perform */.y)({ ...job, env: { ...job.env, OPENAI_EVAL_API_KEY: credentials.apiKey } }, { mode: 'run', store: services?.store, accept: manual && inputs['accept-baseline'] });
    await publish(outcome, log);
    if (services)
        await uploadReports(outcome, services.artifacts, run, inputs, log);
    return outcome;
}
function interruption() {
    const controller = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM'])
        process.on(signal, () => controller.abort());
    return controller.signal;
}


/***/ }),

/***/ 78292:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   _: () => (/* binding */ takeCredentials),
/* harmony export */   w: () => (/* binding */ withRuntimeToken)
/* harmony export */ });
/* harmony import */ var _actions_core__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(33838);

/**
 * Moves inputs, tokens and the key out of `process.env`, so that children and the user's modules do not
 * inherit them. This prevents accidents. It is no sandbox.
 */
function takeCredentials() {
    const inputs = {};
    for (const name of Object.keys(process.env).filter((name) => name.startsWith('INPUT_'))) {
        const value = take(name);
        if (value)
            inputs[name.slice('INPUT_'.length).toLowerCase()] = value;
    }
    const keyVariable = take('OPENAI_EVAL_API_KEY');
    const runtimeToken = take('ACTIONS_RUNTIME_TOKEN');
    const identityToken = take('ACTIONS_ID_TOKEN_REQUEST_TOKEN');
    const { 'api-key': keyInput, 'github-token': githubToken } = inputs;
    const secrets = [keyInput, keyVariable, githubToken, runtimeToken, identityToken, process.env.GITHUB_TOKEN].filter((secret) => Boolean(secret));
    // The runner masks only what came from `secrets`, and a user's module can print to the log.
    const apiKey = keyInput ?? keyVariable;
    if (apiKey)
        (0,_actions_core__WEBPACK_IMPORTED_MODULE_0__/* .setSecret */ .Pq)(apiKey);
    return { env: { ...process.env }, inputs, apiKey, githubToken, runtimeToken, secrets };
}
function take(name) {
    const value = process.env[name]?.trim();
    delete process.env[name];
    return value || undefined;
}
/** The toolkit reads this token only from the environment. Calls must not overlap. */
async function withRuntimeToken(token, call) {
    process.env.ACTIONS_RUNTIME_TOKEN = token;
    try {
        return await call();
    }
    finally {
        delete process.env.ACTIONS_RUNTIME_TOKEN;
    }
}


/***/ }),

/***/ 63471:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   L: () => (/* binding */ decide),
/* harmony export */   g: () => (/* binding */ TRUSTED_EVENTS)
/* harmony export */ });
/** The events that only someone with write access can cause, and that run the ref's own code. */
const TRUSTED_EVENTS = ['workflow_dispatch', 'schedule', 'push'];
/** Decides whether this job may spend money, whatever the workflow says. `heads` are the checked-out commits. */
function decide(trigger, inputs, heads) {
    if (inputs.mode === 'check')
        return { mode: 'check', reason: 'Free checks only: the workflow sets mode to check.' };
    const { event, ref, defaultBranch } = trigger;
    const required = inputs.mode === 'run';
    const unpaid = (why) => required
        ? blocked(`This step sets mode to run, but ${why}. Run it on the default branch, or set mode to auto.`)
        : { mode: 'check', reason: `Free checks only: ${why}.` };
    if (!TRUSTED_EVENTS.includes(event)) {
        return unpaid(`paid runs need one of the events ${TRUSTED_EVENTS.join(', ')}, and this is ${event || 'none'}`);
    }
    if (!defaultBranch) {
        return blocked('The event does not name the default branch. Set repository.default_branch in its payload.');
    }
    if (ref !== `refs/heads/${defaultBranch}`) {
        const why = `paid runs happen only on refs/heads/${defaultBranch}, and this is ${ref}`;
        if (event !== 'workflow_dispatch')
            return unpaid(why);
        return blocked(`This manual run was refused: ${why}. Start it from ${defaultBranch}, or use the command line.`);
    }
    if (event !== 'workflow_dispatch' && !inputs.enabled) {
        const reason = `Paid runs on ${event} are off, because the input enabled is not true. Set it to true to turn them on.`;
        return { mode: 'stop', status: required ? 'blocked' : 'disabled', reason };
    }
    return checkoutDecision(trigger.sha, heads);
}
function checkoutDecision(sha, heads) {
    if (heads.length === 0) {
        return blocked('No git checkout was found, so the code to test is unknown. Run actions/checkout before this step, with git installed, and check the input config.');
    }
    const other = heads.find((head) => head !== sha);
    if (other === undefined)
        return { mode: 'run' };
    return blocked(`The checkout is at ${other}, but this run is for ${sha}. A paid run tests only its own commit: remove ref from actions/checkout.`);
}
function blocked(reason) {
    return { mode: 'stop', status: 'blocked', reason };
}


/***/ }),

/***/ 8222:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Ri: () => (/* binding */ baselineName),
/* harmony export */   e6: () => (/* binding */ reportName),
/* harmony export */   vC: () => (/* binding */ copyName)
/* harmony export */ });
/* harmony import */ var node_crypto__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(77598);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(76760);


/** Readable, legal in cache keys and artifact names, and the same for every spelling of the config's path. */
function configId(config) {
    const path = (0,node_path__WEBPACK_IMPORTED_MODULE_1__.relative)('.', config).replaceAll(node_path__WEBPACK_IMPORTED_MODULE_1__.sep, '/');
    const hash = (0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.createHash)('sha256').update(path).digest('hex').slice(0, 8);
    return `${slug(path.replace(/\.[^./]*$/, '').replace(/golden-eval$/, '')) || 'root'}-${hash}`;
}
function slug(text) {
    return text.slice(-60).replace(/\W+/g, '-').replace(/^-|-$/g, '');
}
function baselineName(config, kind) {
    return `golden-eval-baseline-${configId(config)}-${kind}`;
}
/** A run that only carries a part forward stores it under this name, where it cannot bury a newer one. */
function copyName(baseline) {
    return `${baseline}-copy`;
}
function reportName(config, kind, run) {
    return `golden-eval-report-${configId(config)}-${kind ?? 'all'}-${slug(run.job)}-attempt-${run.attempt}`;
}


/***/ }),

/***/ 49238:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Q: () => (/* binding */ newTempPath),
/* harmony export */   h: () => (/* binding */ readWorkflowRun)
/* harmony export */ });
/* harmony import */ var node_crypto__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(77598);
/* harmony import */ var node_fs__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(73024);
/* harmony import */ var node_os__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(48161);
/* harmony import */ var node_path__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(76760);




function readWorkflowRun(env) {
    const { GITHUB_EVENT_NAME: event = '', GITHUB_REF: ref = '', GITHUB_REPOSITORY: repository = '' } = env;
    const [owner = '', repo = ''] = repository.split('/');
    const payload = env.GITHUB_EVENT_PATH ? JSON.parse((0,node_fs__WEBPACK_IMPORTED_MODULE_1__.readFileSync)(env.GITHUB_EVENT_PATH, 'utf8')) : {};
    // A schedule always runs on the default branch, and its payload may not name the repository.
    const scheduledBranch = event === 'schedule' ? /^refs\/heads\/(.+)$/.exec(ref)?.[1] : undefined;
    return {
        event,
        ref,
        sha: env.GITHUB_SHA ?? '',
        defaultBranch: payload.repository?.default_branch ?? scheduledBranch,
        id: Number(env.GITHUB_RUN_ID) || undefined,
        attempt: Number(env.GITHUB_RUN_ATTEMPT) || 1,
        job: env.GITHUB_JOB ?? 'job',
        owner,
        repo,
        url: `${env.GITHUB_SERVER_URL ?? 'https://github.com'}/${repository}/actions/runs/${env.GITHUB_RUN_ID}`,
    };
}
/** A path that does not exist yet, in the folder that the runner empties after the job. */
function newTempPath(purpose) {
    return (0,node_path__WEBPACK_IMPORTED_MODULE_3__.join)(process.env.RUNNER_TEMP || (0,node_os__WEBPACK_IMPORTED_MODULE_2__.tmpdir)(), `golden-eval-${purpose}-${(0,node_crypto__WEBPACK_IMPORTED_MODULE_0__.randomUUID)()}`);
}


/***/ })

};
