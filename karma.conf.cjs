/**
 * ONLY=text runs the test files whose path holds that text, and GREP=text the tests whose title does.
 * ASSETS=folder runs the tests on real files instead, and PAIRS=1 the pairs of engine features.
 * PAIRS=4 draws every fourth of their rows.
 * SHOTS=folder keeps the pictures that tests take.
 * TIMES=1 lists each test as it passes, with its time.
 * FULL=1 draws each engine feature with every kind of material on each host and back end.
 * DRIVER=mesa runs the WebGL tests on llvmpipe, and BABYLON=newest runs all on the newest Babylon 9.
 */
const { buildSync } = require("esbuild");
const { createWriteStream, mkdirSync, readdirSync } = require("node:fs");
const { basename, join, resolve } = require("node:path");
const { findBrowser, FLAGS, useMesa } = require("./scripts/browser.cjs");

const {
    ONLY = "",
    GREP,
    ASSETS,
    SHOTS,
    TIMES,
    FULL,
    PAIRS,
    RANDOM_GRAPHS = "36",
    DRIVER = "swiftshader",
    BABYLON,
} = process.env;
const TEST_RUN = {
    DRIVER,
    IS_MAIN_RUN: DRIVER !== "mesa" && BABYLON !== "newest",
    IS_FULL_RUN: !!FULL,
    PAIRS: Number(PAIRS),
    KEEPS_SHOTS: !!SHOTS,
    RANDOM_GRAPHS: Number(RANDOM_GRAPHS),
};
/** Runs of different kinds may go side by side. */
const BUNDLE = `.cache/${["tests", DRIVER, BABYLON, ASSETS && "assets", PAIRS && "pairs"].filter(Boolean).join("-")}.js`;

function bundleTests() {
    const isWanted = (path) =>
        path.endsWith(".test.ts") &&
        new RegExp(ONLY).test(path) &&
        path.startsWith("assets") === !!ASSETS &&
        path.endsWith("pairs.test.ts") === !!PAIRS;
    const files = readdirSync("test", { recursive: true }).filter(isWanted).sort();
    const contents = files.map((path) => `import ${JSON.stringify(`./test/${path}`)};`).join("\n");
    buildSync({
        stdin: { contents, resolveDir: "." },
        bundle: true,
        ignoreAnnotations: true,
        outfile: BUNDLE,
        target: "es2022",
        banner: { js: `globalThis.TEST_RUN = ${JSON.stringify(TEST_RUN)};` },
        alias: BABYLON === "newest" ? { "@babylonjs/core": "babylonjs-core-newest" } : {},
        logLevel: "error",
    });
}

const keepShots = () => (request, response, next) => {
    if (!request.url.startsWith("/shot/")) return next();
    if (!SHOTS) return response.end();
    mkdirSync(SHOTS, { recursive: true });
    request.pipe(createWriteStream(join(SHOTS, basename(request.url)))).on("finish", () => response.end());
};

keepShots.$inject = [];

function Summary(baseReporterDecorator) {
    baseReporterDecorator(this);
    this.onRunComplete = (_browsers, { success, failed }) => this.write(`\n${success} passed, ${failed} failed\n`);
    this.onBrowserLog = (_browser, message) => this.write(`${message}\n`);
    if (TIMES)
        this.specSuccess = (_browser, { suite, description, time }) =>
            this.write(`${time} ms ${[...suite, description].join(" › ")}\n`);
    this.specFailure = (_browser, { suite, description, log }) =>
        this.write(`FAILED ${[...suite, description].join(" › ")}\n${log.join("\n").slice(0, 1200)}\n\n`);
}

module.exports = (config) => {
    bundleTests();
    process.env.CHROME_BIN = findBrowser();
    const served = (pattern) => ({ pattern, included: false, watched: false, nocache: true });
    config.set({
        frameworks: ["mocha"],
        plugins: [
            "karma-mocha",
            "karma-chrome-launcher",
            { "middleware:shots": ["factory", keepShots] },
            { "reporter:summary": ["type", Summary] },
        ],
        files: [
            BUNDLE,
            served("test/fixtures/**"),
            served("node_modules/@babylonjs/core/assets/{glslang,twgsl}/*"),
            ...(ASSETS ? [served(`${resolve(ASSETS)}/**`)] : []),
        ],
        proxies: ASSETS ? { "/assets/": `/absolute${resolve(ASSETS)}/` } : {},
        beforeMiddleware: ["shots"],
        reporters: ["summary"],
        hostname: "127.0.0.1",
        listenAddress: "127.0.0.1",
        browsers: ["Software"],
        customLaunchers: {
            Software: { base: "Chrome", flags: ["--headless=new", ...(DRIVER === "mesa" ? useMesa() : FLAGS)] },
        },
        client: { mocha: { timeout: 120_000, ...(GREP && { grep: GREP }) } },
        browserNoActivityTimeout: 600_000,
        browserDisconnectTimeout: 120_000,
        pingTimeout: 120_000,
        logLevel: config.LOG_WARN,
        singleRun: true,
    });
};
