import { fromMesh } from "../../graph/define/autoConnect.js";
import { defineBlock } from "../../graph/define/defineBlock.js";
import { direction } from "../../graph/define/fittingOutput.js";
import { float, optional, vec3 } from "../../graph/define/ports.js";
import type { Setting } from "../../graph/define/settings.js";
import { uniforms } from "../../graph/emit/uniforms.js";
import { liveOriginOf } from "../../graph/emit/worldOrigin.js";
import { followVertices } from "../../scene/followVertices.js";
import { ANY } from "../../shader/primitives.js";
import { gerstnerOffset, PHASE_AT_START, PHASE_NOW, WAVE_SIZE } from "./gerstner.js";
import { type SavedWaveSet, WaveSet } from "./waveSet.js";

const waves: Setting<WaveSet> = {
    doc: "The waves and their clock. Several blocks may share one.",
    typeName: "WaveSet",
    shownDefault: "16 waves in a 6 m/s wind",
    initial: () => new WaveSet(),
    read: (value) => (value instanceof WaveSet ? value : WaveSet.Parse((value ?? {}) as SavedWaveSet)),
    shape: (set) => set.waves.length,
    carry: (original, clone) => clone.isRunning && Object.assign(clone, { time: original.time, isRunning: true }),
};

export class GerstnerWavesBlock extends defineBlock({
    name: "GerstnerWavesBlock",
    summary: "The offset of 1 to 64 ocean waves. Add it to the position.",
    inputs: {
        position: fromMesh("position", vec3("The rest position, in the space that the waves travel in.")),
        time: optional(float("Seconds. Unwired, it is the wave set's clock, which heightAt uses too.")),
    },
    outputs: { offset: direction("How far the point has moved.", "position") },
    settings: { waves },
    onBuild(build, block) {
        followVertices(build);
        // Before the user's own callbacks, so that they see the surface that is about to be drawn.
        build.listen(build.scene.onBeforeAnimationsObservable, (scene) => block.waves.tick(scene.getEngine()));
    },
    maths({ position: [x, , z], time }, block, stage) {
        const count = block.waves.waves.length;
        const origin = liveOriginOf(block.position, stage.build.scene);
        const numbers = uniforms(
            stage,
            count * WAVE_SIZE,
            (values) => block.waves.write(values, count, origin()),
            (i) => ([PHASE_NOW, PHASE_AT_START].includes(i % WAVE_SIZE) ? ANY : undefined),
        );
        return { offset: gerstnerOffset(numbers, x, z, time) };
    },
}) {}
