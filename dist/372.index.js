export const id = 372;
export const ids = [372];
export const modules = {

/***/ 48372:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

// ESM COMPAT FLAG
__webpack_require__.r(__webpack_exports__);

// EXPORTS
__webpack_require__.d(__webpack_exports__, {
  main: () => (/* binding */ main)
});

// EXTERNAL MODULE: ./node_modules/commander/esm.mjs
var esm = __webpack_require__(48179);
// EXTERNAL MODULE: ./lib/dist/build.js
var build = __webpack_require__(98744);
// EXTERNAL MODULE: ./lib/dist/run/perform.js + 41 modules
var perform = __webpack_require__(52809);
// EXTERNAL MODULE: external "node:child_process"
var external_node_child_process_ = __webpack_require__(31421);
// EXTERNAL MODULE: external "node:path"
var external_node_path_ = __webpack_require__(76760);
// EXTERNAL MODULE: ./lib/dist/records/status.js
var records_status = __webpack_require__(99231);
// EXTERNAL MODULE: ./lib/dist/report/escape.js
var report_escape = __webpack_require__(65812);
// EXTERNAL MODULE: ./lib/dist/report/format.js
var format = __webpack_require__(60980);
// EXTERNAL MODULE: ./lib/dist/report/text.js
var report_text = __webpack_require__(63152);
// EXTERNAL MODULE: ./lib/dist/suite/files/read-text.js
var read_text = __webpack_require__(19035);
;// CONCATENATED MODULE: ./lib/dist/commands/terminal.js





const CLEAR_LINE = '\r\u001b[2K';
const BAR_WIDTH = 20;
const isLive = () => process.stderr.isTTY && process.env.TERM !== 'dumb';
function timeLeft({ done, planned }, elapsedMs) {
    const seconds = Math.ceil((elapsedMs / done) * (planned - done) * 0.001);
    return seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
/** On a terminal one line that is redrawn, under the trials that did not pass. In a log, a line for each trial. */
function progressDisplay() {
    const started = performance.now();
    return (progress) => {
        const { done, planned, usd, trial } = progress;
        if (!isLive())
            return void process.stderr.write(`${(0,report_text/* progressLine */.o)(progress)}\n`);
        const bar = '█'.repeat(Math.floor((done / planned) * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
        const status = `${bar} ${done}/${planned} · ${(0,format/* formatUsd */.UK)(usd)} · about ${timeLeft(progress, performance.now() - started)} left`;
        const kept = trial.status === 'failed' || trial.status === 'error' ? `${(0,report_text/* progressLine */.o)(progress)}\n` : '';
        process.stderr.write(CLEAR_LINE + kept + status.slice(0, (process.stderr.columns || 80) - 1));
    };
}
/** Prints the outcome and gives its exit code. */
function present({ report, dir }) {
    if (isLive())
        process.stderr.write(CLEAR_LINE);
    const stream = report.status === 'blocked' ? process.stderr : process.stdout;
    stream.write((0,report_text/* renderText */.S)(report, { color: Boolean(stream.isTTY) && stream.hasColors() }));
    if (dir)
        stream.write(`\n${(0,report_escape/* logSafe */.sN)(`Reports: ${(0,read_text/* portablePath */.T)(dir)}`)}\n`);
    return records_status/* EXIT_CODES */.ai[report.status];
}

;// CONCATENATED MODULE: ./lib/dist/commands/options.js





function wholeNumberUpTo(most) {
    return (text) => {
        if (/^[1-9]\d*$/.test(text) && Number(text) <= most)
            return Number(text);
        throw new esm/* InvalidArgumentError */.Di(`It must be a whole number from 1 to ${most}.`);
    };
}
function commaList(text, earlier = []) {
    const names = text
        .split(',')
        .map((name) => name.trim())
        .filter(Boolean);
    if (names.length === 0)
        throw new esm/* InvalidArgumentError */.Di('It names nothing.');
    return [...earlier, ...names];
}
function withConfigOption(command) {
    return command.option('--config <file>', 'the config', 'golden-eval.yaml');
}
function withSuiteOptions(command) {
    return withConfigOption(command)
        .option('--case <id>', 'only this case; may be repeated', (id, earlier = []) => [...earlier, id])
        .addOption(new esm/* Option */.c$('--kind <kind>', 'only cases of this kind').choices(records_status/* KINDS */.GW))
        .option('--tags <tags>', 'only cases with any of these tags, separated by commas', commaList)
        .option('--repetitions <n>', 'play each case this often', wholeNumberUpTo(100));
}
function currentCommit(config) {
    try {
        return (0,external_node_child_process_.execFileSync)('git', ['rev-parse', 'HEAD'], {
            cwd: (0,external_node_path_.dirname)(config),
            encoding: 'utf8',
            stdio: ['ignore', 'pipe', 'ignore'],
        }).trim();
    }
    catch {
        return null;
    }
}
function jobFrom({ config, case: ids, kind, tags, repetitions, concurrency, outDir }) {
    const interruption = new AbortController();
    for (const signal of ['SIGINT', 'SIGTERM'])
        process.on(signal, () => interruption.abort());
    return {
        config,
        env: { ...process.env },
        secrets: [],
        selection: { ids, kind, tags },
        repetitions,
        concurrency,
        origin: { commit: currentCommit(config) },
        outDir,
        signal: interruption.signal,
        onProgress: progressDisplay(),
    };
}

;// CONCATENATED MODULE: ./lib/dist/commands/check.js



function addCheck(program, exitWith) {
    withSuiteOptions(program.command('check').description('validate the suite and print the plan (free)')).action(async (options) => exitWith(present(await (0,perform/* perform */.y)(jobFrom(options), { mode: 'check' }))));
}

;// CONCATENATED MODULE: ./lib/dist/commands/lock.js



function addLock(program, exitWith) {
    withConfigOption(program.command('lock').description('record the rubrics, instructions, bound files and tool contract (free)')).action(async (options) => exitWith(present(await (0,perform/* perform */.y)(jobFrom(options), { mode: 'lock' }))));
}

// EXTERNAL MODULE: external "node:fs"
var external_node_fs_ = __webpack_require__(73024);
// EXTERNAL MODULE: ./lib/dist/records/baseline.js
var baseline = __webpack_require__(72842);
// EXTERNAL MODULE: ./lib/dist/run/folders.js
var folders = __webpack_require__(58511);
;// CONCATENATED MODULE: ./lib/dist/run/file-store.js






/** Two configs in one folder must not share a baseline. */
function usualBaselinePath(config) {
    const name = (0,external_node_path_.basename)(config, (0,external_node_path_.extname)(config));
    return (0,external_node_path_.join)((0,folders/* stateFolder */.yp)(config), name === 'golden-eval' ? 'baseline.json' : `baseline.${name}.json`);
}
/** The command line's store: both parts in one file. */
function fileStore(path) {
    const read = () => (0,external_node_fs_.existsSync)(path) ? (0,baseline/* parseBaseline */.nk)((0,external_node_fs_.readFileSync)(path, 'utf8'), (0,read_text/* portablePath */.T)(path)) : (0,baseline/* baselineOf */.Bv)({});
    return {
        async load() {
            return { baseline: read(), expired: [] };
        },
        async save(updated) {
            if (Object.keys(updated.parts).length === 0)
                return [];
            // Read again: another run may have written while this one played.
            const { parts } = read();
            const warnings = [];
            for (const kind of records_status/* KINDS */.GW) {
                const [stored, ours] = [parts[kind], updated.parts[kind]];
                if (ours && stored && (0,baseline/* isLater */.d8)(stored, ours))
                    warnings.push(`The ${kind} baseline was kept, since a later run wrote it.`);
                else if (ours)
                    parts[kind] = ours;
            }
            (0,external_node_fs_.mkdirSync)((0,external_node_path_.dirname)(path), { recursive: true });
            (0,folders/* replaceFile */.fR)(path, JSON.stringify((0,baseline/* baselineOf */.Bv)(parts)));
            return warnings;
        },
    };
}

;// CONCATENATED MODULE: ./lib/dist/commands/run.js




/** Events whose checkout can hold code that nobody has reviewed. */
const PULL_REQUEST_EVENT = /^(pull_request.*|merge_group)$/;
function taskFrom({ config, baseline = usualBaselinePath(config), acceptBaseline }) {
    const event = process.env.GITHUB_EVENT_NAME ?? '';
    if (!PULL_REQUEST_EVENT.test(event))
        return { mode: 'run', store: fileStore(baseline), accept: acceptBaseline ?? false };
    const reason = `A paid run never touches pull-request code, and this is a ${event} event. Use \`golden-eval check\`.`;
    return { mode: 'stop', status: 'blocked', reason };
}
function addRun(program, exitWith) {
    withSuiteOptions(program.command('run').description('play, check and judge the cases (paid)'))
        .option('--concurrency <n>', 'how many trials run at once', wholeNumberUpTo(1000))
        .option('--baseline <file>', 'the baseline (default: .golden-eval/baseline.json)')
        .option('--accept-baseline [ids]', 'waive the comparison, for all cases or for these', (ids) => commaList(ids))
        .option('--out-dir <dir>', 'a new folder for the reports (default: under .golden-eval/runs/)')
        .action(async (options) => exitWith(present(await (0,perform/* perform */.y)(jobFrom(options), taskFrom(options)))));
}

;// CONCATENATED MODULE: ./lib/dist/cli.js






async function main() {
    let exitCode = records_status/* EXIT_CODES */.ai.error;
    const program = new esm/* Command */.uB('golden-eval')
        .description('A release gate for LLM apps.')
        .version(build/* build */.j.version)
        .exitOverride();
    for (const add of [addRun, addCheck, addLock]) {
        add(program, (code) => {
            exitCode = code;
        });
    }
    try {
        await program.parseAsync();
        return exitCode;
    }
    catch (error) {
        if (!(error instanceof esm/* CommanderError */.b7))
            throw error;
        return error.exitCode === 0 ? 0 : records_status/* EXIT_CODES */.ai.blocked;
    }
}


/***/ }),

/***/ 72842:
/***/ ((__unused_webpack___webpack_module__, __webpack_exports__, __webpack_require__) => {

/* harmony export */ __webpack_require__.d(__webpack_exports__, {
/* harmony export */   Bv: () => (/* binding */ baselineOf),
/* harmony export */   d8: () => (/* binding */ isLater),
/* harmony export */   nk: () => (/* binding */ parseBaseline)
/* harmony export */ });
/* unused harmony export baselineSchema */
/* harmony import */ var zod__WEBPACK_IMPORTED_MODULE_4__ = __webpack_require__(53339);
/* harmony import */ var _report_js__WEBPACK_IMPORTED_MODULE_0__ = __webpack_require__(13395);
/* harmony import */ var _status_js__WEBPACK_IMPORTED_MODULE_1__ = __webpack_require__(99231);
/* harmony import */ var _stored_js__WEBPACK_IMPORTED_MODULE_2__ = __webpack_require__(75730);
/* harmony import */ var _trial_js__WEBPACK_IMPORTED_MODULE_3__ = __webpack_require__(98301);





const BASELINE_FORMAT = 1;
const acceptedCase = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    id: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    /** Hash of the input, expectations, rubric and judge. Scores compare only where it is the same. */
    fingerprint: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(),
    status: zod__WEBPACK_IMPORTED_MODULE_4__/* ["enum"] */ .k5n(['passed', 'failed']),
    scores: _trial_js__WEBPACK_IMPORTED_MODULE_3__/* .scoresSchema */ .j,
});
const part = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    run: _report_js__WEBPACK_IMPORTED_MODULE_0__/* .originSchema */ .ID.extend({ startedAt: zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP() }),
    bindings: _report_js__WEBPACK_IMPORTED_MODULE_0__/* .bindingsSchema */ ._u,
    /** Hash of each rubric's text, by id. */
    rubrics: zod__WEBPACK_IMPORTED_MODULE_4__/* .record */ .g1P(zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP(), zod__WEBPACK_IMPORTED_MODULE_4__/* .string */ .YjP()),
    cases: zod__WEBPACK_IMPORTED_MODULE_4__/* .array */ .YOg(acceptedCase),
});
const baselineSchema = zod__WEBPACK_IMPORTED_MODULE_4__/* .object */ .Ikc({
    formatVersion: zod__WEBPACK_IMPORTED_MODULE_4__/* .literal */ .euz(BASELINE_FORMAT),
    parts: zod__WEBPACK_IMPORTED_MODULE_4__/* .partialRecord */ .jgl(zod__WEBPACK_IMPORTED_MODULE_4__/* ["enum"] */ .k5n(_status_js__WEBPACK_IMPORTED_MODULE_1__/* .KINDS */ .GW), part),
});
function baselineOf(parts) {
    return { formatVersion: BASELINE_FORMAT, parts };
}
function parseBaseline(text, name) {
    return (0,_stored_js__WEBPACK_IMPORTED_MODULE_2__/* .parseStored */ .T)(text, name, {
        noun: 'baseline',
        version: BASELINE_FORMAT,
        schema: baselineSchema,
        remedy: 'Restore it, or delete it to start a new one.',
    });
}
/** Workflow runs are ordered by id, because a re-run of an old one starts late but tests old code. */
function isLater({ run: a }, { run: b }) {
    if (a.runId !== undefined && b.runId !== undefined && a.runId !== b.runId)
        return a.runId > b.runId;
    return a.startedAt > b.startedAt;
}


/***/ })

};
