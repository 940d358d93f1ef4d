/** Runs in the page: a scene for the edited material, and ways to read pixels back. */
const TORUS_PREVIEW = 2;
// The editor's other preview meshes, and its environment, come from Babylon's site.
localStorage.setItem("PreviewType", TORUS_PREVIEW);
localStorage.setItem("EnvType", -1);

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

window.createScene = async (language) => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
    const engine =
        language === "WGSL" ? new BABYLON.WebGPUEngine(canvas, { antialias: false }) : new BABYLON.Engine(canvas);
    await engine.initAsync?.();
    const scene = new BABYLON.Scene(engine);
    const camera = new BABYLON.FreeCamera("camera", new BABYLON.Vector3(0, 0, -5), scene);
    Object.assign(camera, {
        mode: BABYLON.Camera.ORTHOGRAPHIC_CAMERA,
        orthoLeft: -0.5,
        orthoRight: 0.5,
        orthoBottom: -0.5,
        orthoTop: 0.5,
    });
    new BABYLON.HemisphericLight("sky", new BABYLON.Vector3(0, 1, -1), scene);
    Object.assign(window, {
        scene,
        plane: BABYLON.MeshBuilder.CreatePlane("plane", { size: 1 }, scene),
        shaderLanguage: BABYLON.ShaderLanguage[language],
    });
};

window.newMaterial = () => new BABYLON.NodeMaterial("edited", window.scene, { shaderLanguage: window.shaderLanguage });

/** A plain grey graph. In view are "Split", whose x and y are the uv, and "Colour", the fragment output. */
window.makePlain = async (material) => {
    material.setToDefault();
    const colour = Object.assign(material._fragmentOutputNodes[0], { name: "Colour" });
    const uv = new BABYLON.InputBlock("uv").setAsAttribute("uv");
    const split = new BABYLON.VectorSplitterBlock("Split");
    uv.output.connectTo(split.xyIn);
    material.build();
    while (material.buildIsInProgress) await pause();
    material.attachedBlocks.push(uv, split);
    const placeOf = (block) =>
        block === colour ? { x: 860, y: 20 } : block === split ? { x: 20, y: 20 } : { x: 400, y: -400 };
    material.editorData = {
        locations: material.attachedBlocks.map((block) => ({ blockId: block.uniqueId, ...placeOf(block) })),
    };
    return material;
};

/** What a material draws on the plane, which fills the view: four floats a pixel. */
window.draw = async (material, size = 8) => {
    const { scene, plane } = window;
    const target = new BABYLON.RenderTargetTexture("result", size, scene, {
        type: BABYLON.Constants.TEXTURETYPE_FLOAT,
        samplingMode: 1,
    });
    scene.activeCamera.outputRenderTarget = target;
    plane.material = material;
    material.ignoreAlpha = true;
    for (let tries = 0, readyFrames = 0; readyFrames < 2; tries++) {
        if (tries > 1000) throw new Error("The material never became ready.");
        scene.getEngine().beginFrame();
        scene.render();
        scene.getEngine().endFrame();
        if (!material.buildIsInProgress && scene.isReady()) readyFrames++;
        else await pause();
    }
    const pixels = Array.from(await target.readPixels());
    scene.activeCamera.outputRenderTarget = null;
    target.dispose();
    return pixels;
};

window.editorState = () => BABYLON.NodeEditor._CurrentState;

window.blockNamed = (name) => window.material.attachedBlocks.findLast((block) => block.name === name);

window.nodeNamed = (name) => window.editorState().onGetNodeFromBlock(window.blockNamed(name));

/** The colour of the preview's torus, averaged, from 0 to 1. */
window.previewColour = async () => {
    while (!window.editorState().previewTexture) await pause();
    const engine = window.editorState().previewTexture.getScene().getEngine();
    const context = new OffscreenCanvas(64, 64).getContext("2d");
    context.imageSmoothingEnabled = false;
    await new Promise((drawn) =>
        engine.onEndFrameObservable.addOnce(() => drawn(context.drawImage(engine.getRenderingCanvas(), 0, 0, 64, 64))),
    );
    const bytes = context.getImageData(0, 0, 64, 64).data;
    const sum = [0, 0, 0];
    let count = 0;
    for (let at = 0; at < bytes.length; at += 4) {
        // The first pixel is the background.
        if (sum.every((_, i) => bytes[at + i] === bytes[i])) continue;
        for (const i of sum.keys()) sum[i] += bytes[at + i] / 255;
        count++;
    }
    return sum.map((total) => total / count);
};
