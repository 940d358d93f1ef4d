import type { Material, Scene } from "@babylonjs/core";
import { MixMaterial } from "@babylonjs/materials/mix/index.js";
import { TerrainMaterial } from "@babylonjs/materials/terrain/index.js";
import { createHeightBlendMaterial } from "../../src/index.js";
import { babylon, sun } from "../drawing/babylon.js";
import { handWritten } from "../drawing/handWritten.js";
import { three } from "../drawing/three.js";
import * as layers from "../effects/layers.js";
import { frameCase, pixels } from "../frameCase.js";
import { againstHand, againstStock } from "../measure.js";

const section = "Height blend";
const packed = (comparison) => ({ ...comparison, ours: "packed", title: `packed, against ${comparison.title}` });

function unlit(
    sets: number,
    name: string,
    paint: layers.Paint,
    hasOwnCurves: boolean,
    [speedUp, packedSpeedUp]: number[],
) {
    const comparisons = [
        againstStock(1 / speedUp),
        packed(againstStock(1 / packedSpeedUp)),
        againstHand(),
        { ...packed(againstHand()), against: "handPacked" },
        { title: "three.js", ours: "ours", against: "three" },
    ];
    return frameCase(
        { section, name: `${sets} sets, ${name}, ${hasOwnCurves ? "own" : "default"} curves`, comparisons },
        pixels(layers.paintedGrid(sets, paint)),
        (shared) => {
            const maps = layers.layerMaps(shared, sets, hasOwnCurves);
            return {
                three: three(layers.threeLayers(maps)),
                hand: handWritten(layers.handLayers(maps, "separate")),
                ours: babylon(layers.ourUnlit(layers.blendOptions(maps, "separate"))),
                stock: babylon(layers.stockUnlit(maps)),
                packed: babylon(layers.ourUnlit(layers.blendOptions(maps, "packed"))),
                handPacked: handWritten(layers.handLayers(maps, "packed")),
            };
        },
    );
}

const LIT_COMPARISONS = [
    againstStock(),
    packed(againstStock()),
    { title: "`MixMaterial` (4 colour maps, no PBR)", ours: "ours", against: "mix", looksDifferent: true },
    {
        title: "`TerrainMaterial` (3 colour and normal maps, no PBR)",
        ours: "ours",
        against: "terrain",
        looksDifferent: true,
    },
];

const lit = frameCase(
    { section, name: "4 sets, own curves, lit", leastRounds: 5, comparisons: LIT_COMPARISONS },
    pixels(layers.paintedGrid(4, layers.aThirdPartial)),
    (shared) => {
        const maps = layers.layerMaps(shared, 4);
        const splat = maps.splat(layers.aThirdPartial);
        const numbered = (name: string, property: string, count: number) =>
            Object.fromEntries(
                maps.sets.slice(0, count).map(({ separate }, i) => [`${name}${i + 1}`, separate[property]]),
            );
        const inSun = (material: (scene: Scene) => Material) => babylon((scene) => (sun(scene), material(scene)));
        return {
            ours: inSun((scene) => createHeightBlendMaterial("ours", scene, layers.blendOptions(maps, "separate"))),
            stock: inSun(layers.stockLitLayers(maps)),
            packed: inSun((scene) => createHeightBlendMaterial("ours", scene, layers.blendOptions(maps, "packed"))),
            mix: inSun((scene) =>
                Object.assign(
                    new MixMaterial("mix", scene),
                    { mixTexture1: splat },
                    numbered("diffuseTexture", "albedo", 4),
                ),
            ),
            terrain: inSun((scene) =>
                Object.assign(
                    new TerrainMaterial("terrain", scene),
                    { mixTexture: splat },
                    numbered("diffuseTexture", "albedo", 3),
                    numbered("bumpTexture", "normal", 3),
                ),
            ),
        };
    },
);

export const heightBlend = [
    ...[false, true].flatMap((hasOwnCurves) => [
        unlit(4, "a third in transition", layers.aThirdPartial, hasOwnCurves, [2.5, 3.3]),
        unlit(2, "a third in transition", layers.aThirdPartial, hasOwnCurves, [1.4, 1.75]),
        unlit(4, "all in transition", layers.allPartial, hasOwnCurves, [1, 1]),
    ]),
    lit,
];
