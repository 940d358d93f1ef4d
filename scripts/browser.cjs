/** Finds a Chrome or Chromium to test with, or installs Debian's. */
const { execSync, spawnSync } = require("node:child_process");
const { existsSync } = require("node:fs");
const { delimiter, join } = require("node:path");

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];
const USUAL_PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/opt/google/chrome/chrome",
    "/snap/bin/chromium",
    ...["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].map((folder) =>
        join(process.env[folder] ?? "", "Google/Chrome/Application/chrome.exe"),
    ),
];

const isRoot = process.getuid?.() === 0;
const onPath = (names) =>
    (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
const installed = () => [...onPath(NAMES), ...USUAL_PLACES].find(existsSync);

const hasApt = () => onPath(["apt-get"]).some(existsSync);

function install(packages) {
    const sudo = isRoot ? "" : "sudo ";
    execSync(`${sudo}apt-get update && ${sudo}apt-get install -y ${packages.join(" ")}`, { stdio: "inherit" });
}

function findBrowser() {
    const chosen = process.env.CHROME_BIN;
    if (chosen && !existsSync(chosen)) throw new Error(`CHROME_BIN is ${chosen}, and there is no such file.`);
    if (!chosen && !installed() && hasApt()) install(["chromium"]);
    const browser = chosen ?? installed();
    if (!browser) throw new Error("No Chrome or Chromium was found. Install one, or set CHROME_BIN to its path.");
    return browser;
}

/** Nothing but this machine can be reached: Babylon and its editor would fetch from their own site. */
const LOCAL_FLAGS = [
    "--enable-unsafe-webgpu",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(isRoot ? ["--no-sandbox"] : []),
];

/** WebGL and WebGPU on the software renderer, which gives the same numbers on any machine. */
const SOFTWARE_FLAGS = [
    "--enable-unsafe-swiftshader",
    "--use-angle=swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
];

const FLAGS = [...LOCAL_FLAGS, ...SOFTWARE_FLAGS];

const MESA_PACKAGES = ["libegl-mesa0", "libgl1-mesa-dri", "libegl1", "libgles2"];

/**
 * The flags for WebGL on Mesa's llvmpipe, a second shader compiler. It installs Debian's Mesa if need be, and sets up
 * this process for it.
 */
function useMesa() {
    if (hasApt() && spawnSync("dpkg", ["--status", ...MESA_PACKAGES]).status !== 0) install(MESA_PACKAGES);
    Object.assign(process.env, { EGL_PLATFORM: "surfaceless", LIBGL_ALWAYS_SOFTWARE: "1" });
    return [...LOCAL_FLAGS, "--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"];
}

module.exports = { findBrowser, LOCAL_FLAGS, FLAGS, useMesa };
