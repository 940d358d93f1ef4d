import { jacobian } from "../../shader/derivative.js";
import {
    combine,
    cross,
    div,
    dot,
    type Float,
    ifLess,
    inverseSqrt,
    max,
    mul,
    normalize,
    normalizeOr,
    select,
    signOf,
    sqrt,
    sub,
    type Vec,
    xyz,
} from "../../shader/maths.js";
import { axesOf, cofactors, IDENTITY, multiply, volume } from "../../shader/matrix.js";
import type { Port } from "../../babylon/types.js";
import { dependencies, isA } from "../query/links.js";
import { defined, hasSkinnedNormals, isGltfMesh } from "../emit/meshValues.js";
import { matrixOf, transformsTo } from "../query/space.js";
import type { Stage } from "../emit/stage.js";
import { GraphToExpression } from "./graphToExpression.js";
import { type FittedSlopesOf, type Rates, RestSurface } from "./restSurface.js";

export interface RebuiltFrame {
    readonly normal: Vec;
    readonly tangent: Vec;
    readonly stretch: Float;
}

/** One that follows u where the mesh has none needs slopes fitted to the mesh, which take time and memory. */
export enum WantedTangent {
    None,
    OfMesh,
    OfMeshOrUvs,
}

/** Below a millionth of its rest area, a surface has no direction that float32 can tell. */
const COLLAPSED_SQUARED = 1e-12;
const LEAST_FLOAT32 = 2 ** -126;

/**
 * Babylon carries a skinned normal by the blended matrix itself, which is no rotation. The posed mesh is the rest
 * surface, so the steps are tilted to end up perpendicular to that normal.
 */
function skinnedSteps({ s, t, normal }: RestSurface, axes: Vec[], stage: Stage): Rates {
    const pulledBack = axes.map((axis) => dot(axis, combine(axes, normal)));

    const tilted = (step: Vec): Vec =>
        select(
            hasSkinnedNormals(stage),
            sub(step, mul(normal, div(dot(step, pulledBack), dot(normal, pulledBack)))),
            step,
        );
    return [tilted(s), tilted(t)];
}

/** The tangent's coordinates along s, t and the normal, then its handedness. With no tangents it follows u. */
function restTangent(surface: RestSurface, stage: Stage, wanted: WantedTangent): Vec {
    const own = surface.attribute("tangent");
    const ofMesh = [...[surface.s, surface.t, surface.normal].map((axis) => dot(axis, xyz(own))), own[3]];
    if (wanted === WantedTangent.OfMesh) return ofMesh;
    const [[us, vs], [ut, vt]] = surface.ratesOf(surface.attribute("uv"));
    const side = signOf(sub(mul(us, vt), mul(ut, vs)));
    const fromUv = [
        ...normalizeOr(mul([vt, mul(vs, -1)], side), [1, 0], 1e-30),
        0,
        mul(side, select(isGltfMesh(stage), -1, 1)),
    ];
    return select(defined(stage, "TANGENT"), ofMesh, fromUv);
}

/** The frame of the surface that a position traces, in that position's space. */
export function rebuiltFrame(
    position: Port,
    stage: Stage,
    fitted: FittedSlopesOf,
    tangent: WantedTangent,
): RebuiltFrame {
    const wantsTangent = tangent !== WantedTangent.None;
    const expressions = GraphToExpression.of(stage);
    const moved = xyz(expressions.valueOf(position));
    const sources = [...dependencies(position.ownerBlock)];
    const surface = new RestSurface(
        stage,
        sources.find((block) => isA(block, "MorphTargetsBlock")),
        fitted,
    );

    const matrices = sources.some((block) => isA(block, "TransformBlock")) ? transformsTo(position).map(matrixOf) : [];
    const axes = axesOf(matrices.reduce((space, matrix) => multiply(expressions.valueOf(matrix), space), IDENTITY));
    const isSkinned = matrices.some((matrix) => isA(matrix.ownerBlock, "BonesBlock"));
    const steps: Rates = isSkinned ? skinnedSteps(surface, axes, stage) : [surface.s, surface.t];
    const mirror = signOf(volume(axes));

    const derivatives = jacobian(moved);
    const byPosition = wantsTangent || isSkinned ? undefined : surface.byPositionAlone(derivatives);
    const [alongS, alongT] = byPosition ? steps : surface.ratesFrom(derivatives, 3, steps);
    const localArea = byPosition ? surface.facing : isSkinned ? cross(...steps) : surface.normal;
    // Nanson's formula gives the same area with no directions in the surface to work out.
    const area = byPosition ? combine(cofactors(byPosition), localArea) : cross(alongS, alongT);
    const restArea = combine(cofactors(axes), localArea);
    const [areaSquared, restAreaSquared] = [
        dot(area, area),
        matrices.length || byPosition ? dot(restArea, restArea) : 1,
    ];
    const orRest = (rebuilt: Vec, rest: Vec): Vec =>
        ifLess(mul(restAreaSquared, COLLAPSED_SQUARED), areaSquared, rebuilt, rest);
    const [lengthSquared] = orRest([areaSquared], [restAreaSquared]);
    const normal = mul(orRest(area, restArea), mul(mirror, inverseSqrt(max(lengthSquared, LEAST_FLOAT32))));

    const [s, t, n, w] = wantsTangent ? restTangent(surface, stage, tangent) : [1, 0, 0, 1];
    const carried = orRest(combine([alongS, alongT, normal], [s, t, n]), combine(axes, combine(steps, [s, t])));
    return {
        normal,
        tangent: [...normalize(carried), mul(w, mirror)],
        stretch: orRest([sqrt(div(areaSquared, restAreaSquared))], [0])[0],
    };
}
