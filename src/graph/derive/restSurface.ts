import { along, jacobian } from "../../shader/derivative.js";
import {
    add,
    basisAround,
    dot,
    type Float,
    mul,
    normalize,
    reject,
    sqrt,
    square,
    type Vec,
} from "../../shader/maths.js";
import type { Node } from "../../shader/node.js";
import { carriedBasis, screenGradients } from "../../shader/surface.js";
import type { Block } from "../../babylon/types.js";
import type { Stage } from "../emit/stage.js";
import { GraphInputs, vertexValueOf, unwiredAttribute } from "./graphInputs.js";

/** How a quantity changes along s and along t. */
export type Rates = readonly [alongS: Vec, alongT: Vec];

/** The fitted numbers of an attribute, or of "spacing", as `SlopeFitter` writes them. */
export type FittedSlopesOf = (attribute: string, count: number) => Vec;

/** Turns a normal of no length upward, and any other by less than float32 can tell. */
const orUp = (normal: Vec): Vec => add(normal, [0, 2 ** -25, 0]);
/** On a grid of triangles, four of a vertex's six edges step along a given axis. */
const SPACING_FROM_MEAN_SQUARE = 6 / 4;

/** The mesh before it is displaced, in local space: two directions in it, and how its attributes change along them. */
export class RestSurface {
    /** The normal at the length that the mesh gives it. */
    readonly facing: Vec;
    readonly normal: Vec;
    readonly s: Vec;
    readonly t: Vec;

    constructor(
        private readonly stage: Stage,
        private readonly morphs: Block | undefined,
        private readonly fitted: FittedSlopesOf,
    ) {
        this.facing = orUp(this.attribute("normal"));
        this.normal = normalize(this.facing);
        const isCarried = morphs && !stage.isFragment;
        [this.s, this.t] = isCarried
            ? carriedBasis(normalize(orUp(unwiredAttribute("normal", stage))), this.normal)
            : basisAround(this.normal);
        if (!stage.isFragment) stage.meshStep = (uv) => this.stepOver(uv);
    }

    attribute(name: string): Vec {
        const morphed = this.morphs?.getOutputByName(`${name}Output`);
        return morphed ? vertexValueOf(morphed, this.stage) : unwiredAttribute(name, this.stage);
    }

    /** The derivatives by x, y and z, if no other attribute plays a part. */
    byPositionAlone(derivatives: Map<Node, Vec>): Vec[] | undefined {
        const { variables } = GraphInputs.of(this.stage.build);
        if ([...derivatives.keys()].some((node) => variables.get(node)!.attribute !== "position")) return undefined;
        return [0, 1, 2].map((axis) =>
            along(derivatives, 3, (node) => Number(variables.get(node)!.component === axis)),
        );
    }

    /** The derivatives of any expression. */
    ratesOf(values: Vec): Rates {
        return this.ratesFrom(jacobian(values), values.length, [this.s, this.t]);
    }

    /** `steps` are how the position itself changes. */
    ratesFrom(derivatives: Map<Node, Vec>, width: number, steps: Rates): Rates {
        const { variables } = GraphInputs.of(this.stage.build);
        const rateOf = (node: Node, axis: number): Float => {
            const { attribute, component } = variables.get(node)!;
            return (attribute === "position" ? steps : this.ratesOfAttribute(attribute))[axis][component];
        };
        return [
            along(derivatives, width, (node) => rateOf(node, 0)),
            along(derivatives, width, (node) => rateOf(node, 1)),
        ];
    }

    private ratesOfAttribute(name: string): Rates {
        const values = this.attribute(name);
        if (this.stage.isFragment) {
            const gradients = values.map(screenGradients(this.attribute("position"), this.normal));
            return [
                gradients.map((gradient) => dot(gradient, this.s)),
                gradients.map((gradient) => dot(gradient, this.t)),
            ];
        }
        const slopes = this.fitted(name, 2 * values.length);
        // A unit normal can only turn. A one-sided fit, at a pole or an edge, also finds it shrinking.
        const rate = (fit: Vec): Vec => (name === "normal" ? reject(fit, this.normal) : fit);
        return [rate(slopes.slice(0, values.length)), rate(slopes.slice(values.length))];
    }

    /** How much each coordinate changes from a vertex to its neighbours. */
    private stepOver(uv: Vec): Vec {
        const [alongS, alongT] = this.ratesOf(uv);
        const [ss, st, tt] = this.fitted("spacing", 3);
        return sqrt(
            mul(
                add(mul(square(alongS), ss), mul(alongS, alongT, st, 2), mul(square(alongT), tt), 1e-20),
                SPACING_FROM_MEAN_SQUARE,
            ),
        );
    }
}
