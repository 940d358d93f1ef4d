/** Runs a scene: its engine, its frames and their timing. */
import { read, write } from "./address.js";

/** Falls back to WebGL2 where WebGPU is wanted and missing. */
export async function createEngine(canvas, wantsWebGPU) {
    const options = { antialias: true, adaptToDeviceRatio: true, limitDeviceRatio: 2 };
    if (!wantsWebGPU || !(await BABYLON.WebGPUEngine.IsSupportedAsync)) return new BABYLON.Engine(canvas, true, options, true);
    const engine = new BABYLON.WebGPUEngine(canvas, options);
    await engine.initAsync();
    return engine;
}

/** Waits for shaders and textures, reporting the share of meshes that are ready. */
export async function whenReady(scene, report) {
    const polling = setInterval(() => report(scene.meshes.filter((mesh) => mesh.isReady(true)).length / scene.meshes.length), 200);
    await scene.whenReadyAsync(true);
    clearInterval(polling);
}

/** Starts drawing. It gives a function that asks for a new frame, which a paused scene needs after a change. */
export function play(scene, pauseButton, frameTime) {
    const engine = scene.getEngine();
    const canvas = engine.getRenderingCanvas();
    let isPaused = read("paused") !== null;
    let isStale = true;
    const redraw = () => (isStale = true);
    function showState() {
        pauseButton.textContent = isPaused ? "Play" : "Pause";
        frameTime.value = isPaused ? "" : `${engine.performanceMonitor.averageFrameTime.toFixed(1)} ms a frame`;
    }

    // A paused scene is still drawn after each change, and no time may pass in it.
    const realDeltaTime = engine.getDeltaTime.bind(engine);
    engine.getDeltaTime = () => (isPaused ? 0 : realDeltaTime());
    BABYLON.Scene.MinDeltaTime = 0;
    // A formula's time counts from the engine's start.
    let played = 0;
    scene.onBeforeRenderObservable.add(() => (played += engine.getDeltaTime()));
    Object.defineProperty(engine, "startTime", { configurable: true, get: () => BABYLON.PrecisionDate.Now - played });

    pauseButton.onclick = () => {
        isPaused = !isPaused;
        write({ paused: isPaused ? 1 : null });
        showState();
    };
    for (const type of ["pointerdown", "wheel", "keydown"]) canvas.addEventListener(type, redraw, { passive: true });
    canvas.addEventListener("pointermove", ({ buttons }) => buttons && redraw());
    scene.activeCamera.onViewMatrixChangedObservable.add(redraw);
    engine.onResizeObservable.add(redraw);
    new ResizeObserver(() => engine.resize()).observe(canvas);

    // A post-process takes up its new shader only after it has been drawn with the old one.
    engine.onAfterShaderCompilationObservable.add(redraw);
    const isSettled = () => scene.isReady() && !scene.materials.some((material) => material.buildIsInProgress);

    engine.runRenderLoop(() => {
        if (isPaused && !isStale) return;
        isStale = isPaused && !isSettled();
        scene.render();
        // A frame can start a rebuild, whose shaders need one more.
        isStale ||= isPaused && !isSettled();
    });
    showState();
    setInterval(showState, 500);
    return redraw;
}
