/** The last steps of a pixel, in PBRMaterial's order: fog, image processing, fading, and then depth peeling. */
import { Constants } from "@babylonjs/core/Engines/constants.js";
import { PrepareDefinesForOIT } from "@babylonjs/core/Materials/materialHelper.functions.js";
import {
    fogFactorVariable,
    imageProcessingFunction,
    keepLinearColor,
    pbrVariable,
    scaleAlpha,
    withoutColorOutput,
} from "../../babylon/stockText.js";
import { type Block, type Port, SystemValue } from "../../babylon/types.js";
import type { Build } from "../../graph/emit/build.js";
import type { DeclaredBlock } from "../../graph/define/declaredBlock.js";
import { feedOf, isA, origin, systemValueOf } from "../../graph/query/links.js";
import { Stage } from "../../graph/emit/stage.js";
import { toLinear } from "../../shader/color.js";
import { abs, add, clamp, ifLess, max, mix, mul, sub, type Vec, xyz } from "../../shader/maths.js";
import { type AddedCode, existing, variableOf } from "../addedCode.js";
import { OTHER_PASS } from "../passes.js";
import type { SceneFeature } from "../programs.js";
import { shadingOf } from "../shading.js";

/** PBRMaterial hands a post-process no more light than this. */
const BRIGHTEST = 30;

/** What lies between the lighting and the output, if nothing of the user's does. */
interface PlainEnding {
    readonly fog?: Block;
    readonly sum?: DeclaredBlock;
}

function plainEndingOf(build: Build): PlainEnding | undefined {
    const { output, pbr } = shadingOf(build);
    if (
        !output ||
        output.convertToGammaSpace ||
        output.convertToLinearSpace ||
        output.rgba.isConnected ||
        output.additionalColor.isConnected
    )
        return undefined;
    let feed: Port | undefined = output.rgb.connectedPoint ?? undefined;
    const past = (className: string, input: string): Block | undefined => {
        const block = feed && origin(feed).ownerBlock;
        if (!block || !isA(block, className)) return undefined;
        feed = feedOf(block, input);
        return block;
    };
    const fog = past("FogBlock", "input");
    past("MatchPBRMaterialBlock", "input");
    if (feed && origin(feed) === pbr!.lighting) return { fog };
    const sum = past("ImageProcessingBlock", "color") && past("LightingSumBlock", "diffuseDir");
    return sum && { fog, sum: sum as DeclaredBlock };
}

function linearColor(code: AddedCode, sum: DeclaredBlock | undefined): Vec {
    if (sum) return max(sum.evaluate(Stage.of(code.build.fragment), variableOf).linear as Vec, 0);
    code.source.fragment = keepLinearColor(code.source.fragment, `${code.isWgsl ? "var" : "vec4"} surfaceLinear`);
    return max(existing("surfaceLinear", 3), 0);
}

/** Stock blocks mix the fog after image processing, and add emission in gamma space. */
function shownColor(code: AddedCode, { fog, sum }: PlainEnding): Vec {
    const { defines, source, fragment } = code;
    if (!sum && !(fog && defines.FOG)) return xyz(code.color);
    let color = linearColor(code, sum);
    if (fog && defines.FOG) {
        const isExact = code.build.scene.getEngine().useExactSrgbConversions;
        const [shown] = toLinear(existing(fogFactorVariable(source.fragment), 1), isExact);
        color = mix(toLinear(xyz(variableOf(fog.getInputByName("fogColor")!)), isExact), color, shown);
    }
    if (defines.IMAGEPROCESSINGPOSTPROCESS) return defines.SKIPFINALCOLORCLAMP ? color : clamp(color, 0, BRIGHTEST);
    return existing(
        fragment.printer.declare(
            4,
            `${imageProcessingFunction(source.fragment)}(${fragment.printer.vector([...color, 1])})`,
        ),
        3,
    );
}

function fadedAlpha(code: AddedCode): Vec {
    const { source, fragment, build } = code;
    const { blocks, isBlended } = shadingOf(build);
    const [ofMaterial, visibility] = code.uniform(fragment, "surfaceFading", 2, (effect, mesh) =>
        effect.setFloat2("surfaceFading", build.material.alpha, mesh.visibility),
    );
    const readsMaterialAlpha = blocks.some((block) => systemValueOf(block) === SystemValue.MaterialAlpha);
    source.fragment = scaleAlpha(source.fragment, fragment.printer.vector([readsMaterialAlpha ? 1 : ofMaterial]));
    return mul(isBlended ? [code.color[3]] : existing(pbrVariable(source.fragment, "alpha"), 1), visibility);
}

/**
 * Babylon's include leaves only the fragments of this round's front and back layers. The front one goes under what is
 * there.
 */
function peelDepth(code: AddedCode): void {
    const { fragment, isWgsl, source, color } = code;
    const [frontName, backName] = ["frontColor", "backColor"].map((name) =>
        isWgsl ? `fragmentOutputs.${name}` : name,
    );
    const [[depth], [nearest], [uncovered]] = ["fragDepth", "nearestDepth", "alphaMultiplier"].map((name) =>
        existing(name, 1),
    );
    const front = existing(frontName, 4);
    if (isWgsl) source.fragment = withoutColorOutput(source.fragment);
    fragment.declare("#include<oitDeclaration>\n");
    fragment.printer.line("#include<oitFragment>");
    const under = [...add(xyz(front), mul(xyz(color), color[3], uncovered)), sub(1, mul(uncovered, sub(1, color[3])))];
    const behindNearest = abs(sub(depth, nearest));
    fragment.assign(backName, ifLess(0, behindNearest, color, 0));
    fragment.assign(frontName, ifLess(0, behindNearest, front, under));
    code.newColor = undefined;
    code.binders.push((effect) => code.build.scene.depthPeelingRenderer?.bind(effect));
}

export function ending(build: Build): SceneFeature {
    const { material, scene } = build;
    const plain = plainEndingOf(build);
    return {
        define(defines, mesh) {
            const isBlended = material.needAlphaBlendingForMesh(mesh);
            const { alphaMode } = material;
            const isPremultiplied =
                alphaMode === Constants.ALPHA_PREMULTIPLIED || alphaMode === Constants.ALPHA_PREMULTIPLIED_PORTERDUFF;
            defines.setValue("SURFACE_BLENDED", isBlended && (isPremultiplied && plain ? "PREMULTIPLIED" : true), true);
            PrepareDefinesForOIT(scene, defines, isBlended);
        },
        write(code) {
            const { defines } = code;
            if (defines[OTHER_PASS]) return;
            const color = plain ? shownColor(code, plain) : xyz(code.color);
            const alpha = defines.SURFACE_BLENDED ? fadedAlpha(code) : [code.color[3]];
            code.newColor = [...mul(color, defines.SURFACE_BLENDED === "PREMULTIPLIED" ? alpha : 1), ...alpha];
            if (defines.ORDER_INDEPENDENT_TRANSPARENCY) peelDepth(code);
        },
    };
}
