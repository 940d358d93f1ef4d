import { AddBlock } from "@babylonjs/core/Materials/Node/Blocks/addBlock.pure.js";
import { GerstnerWavesBlock } from "../blocks/vertex/gerstnerWavesBlock.js";
import { WaveSet } from "../blocks/vertex/waveSet.js";
import { wire } from "../graph/wiring.js";
import { checkValue, type Kind } from "../options/checkOptions.js";
import type { Sockets } from "./sockets.js";

const WAVE_SET: Kind = {
    expected: "a WaveSet",
    accepts: (value) => value instanceof WaveSet,
    advice: () => "Make one with new WaveSet(…).",
};

/** A socket that moves vertices by waves in world space, where `waves.heightAt` answers too. */
export function oceanWaves(waves: WaveSet): Sockets {
    checkValue("oceanWaves", "waves", waves, WAVE_SET);
    return {
        worldPosition(absolute, graph) {
            // The waves add a floating origin themselves, at full precision.
            const position = graph.relative(absolute);
            const { offset } = wire(Object.assign(new GerstnerWavesBlock("Waves"), { waves }), { position });
            return graph.absolute(wire(new AddBlock("Add waves"), { left: position, right: offset }).output);
        },
    };
}
