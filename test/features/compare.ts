import * as B from "@babylonjs/core";
import { expect } from "chai";
import { CREATE_ENGINE, failOnErrors, takeErrors } from "../harness/backends.js";
import { KINDS } from "./kinds.js";
import { HOSTS, shoot } from "./stage.js";
import { DRIVER } from "../harness/run.js";

const VISIBLE = 12;
const MOST_WRONG = 0.005;
const LEAST_CHANGED = 0.05;

/** As `Picture.differences`, for pictures of bytes that are drawn all over. It runs thousands of times. */
const differences = ({ data: a }, { data: b }) =>
    new Float32Array(a.length / 4).map(
        (_, i) =>
            255 *
            Math.max(
                Math.abs(a[4 * i] - b[4 * i]),
                Math.abs(a[4 * i + 1] - b[4 * i + 1]),
                Math.abs(a[4 * i + 2] - b[4 * i + 2]),
            ),
    );
const changes = (a, b) => differences(a, b).map((difference) => difference > VISIBLE + 1e-3);
const shareOf = (marked, covered) => marked.filter((is, i) => is && covered[i]).length / covered.filter(Boolean).length;

/** Mesa reads stock's shadow maps at 16 bits, which would make it a poor reference. */
function askForHighPrecision({ _gl: gl }) {
    const setSource = gl.shaderSource.bind(gl);
    gl.shaderSource = (shader, code) =>
        setSource(shader, code.replace("precision highp float;", "$&\nprecision highp sampler2D;"));
}

/**
 * Compares ours with stock for one suite, on an engine of its own that keeps its shaders from one scene to the next.
 */
export class FeatureJudge {
    pictures = new Map();

    /**
     * With `hasRoomyReference`, stock draws on a WebGPU device with the highest limits, since it would not fit in the
     * default ones.
     */
    constructor(backend, { engineOptions, hasRoomyReference } = {}) {
        this.backend = backend;
        const start = async () => {
            this.engine = await CREATE_ENGINE[backend](engineOptions);
            this.reference =
                hasRoomyReference && backend === "WebGPU"
                    ? await CREATE_ENGINE.WebGPU({ setMaximumLimits: true })
                    : this.engine;
            if (DRIVER === "mesa") askForHighPrecision(this.engine);
            B.Effect.PersistentMode = true;
        };
        const stop = () => {
            B.Effect.PersistentMode = false;
            new Set([this.engine, this.reference]).forEach((engine) => engine.dispose());
        };
        before(start);
        after(stop);
        beforeEach(() => void takeErrors());
        // A shader or a pipeline that failed would spoil each later scene that shares it.
        afterEach(async function () {
            if (this.currentTest.state === "failed") {
                stop();
                await start();
            }
        });
    }

    async remembered(key, kind, features, side) {
        if (!this.pictures.has(key)) this.pictures.set(key, await shoot(this.reference, KINDS[kind], features, side));
        return this.pictures.get(key);
    }

    /**
     * Draws ours on each host beside stock, and gives stock's picture and the pixels that the subject or its effects
     * cover.
     */
    async expectAsStock(features, kind, hosts = KINDS[kind].hosted ? HOSTS : ["ours"]) {
        const title = features.map(({ name }) => name).join(", ");
        const hidden = await this.remembered(title, kind, features, "hidden");
        const stock = await shoot(this.reference, KINDS[kind], features, "stock");
        expect(takeErrors().join().slice(0, 400), "errors with stock alone").to.equal("");
        const byStock = differences(stock, hidden);
        let covered;
        for (const host of hosts) {
            const ours = await shoot(this.engine, KINDS[kind], features, host);
            failOnErrors();
            covered = differences(ours, hidden).map((difference, i) => Math.max(difference, byStock[i]) > 1.5);
            const wrong = shareOf(changes(ours, stock), covered);
            await stock
                .beside(ours)
                .keep(`${wrong < MOST_WRONG ? "" : "wrong "}${kind} ${host} ${this.backend} ${title}`.slice(0, 200));
            expect(covered.filter(Boolean).length, "pixels covered").to.be.above(200);
            expect(wrong, `the share that differs from stock (${host})`).to.be.below(MOST_WRONG);
        }
        return { stock, covered };
    }

    /** Declares the test of one row: ours is as stock, and the feature shows. */
    test(feature, kind, hosts) {
        const run = async () => {
            const { stock, covered } = await this.expectAsStock([feature], kind, hosts);
            const [bare, empty] = [
                await this.remembered(`bare ${kind}`, kind, [], "stock"),
                await this.remembered("empty", kind, [], "hidden"),
            ];
            const control = Object.keys(feature.control).length
                ? await shoot(this.reference, KINDS[kind], [feature.control], "stock")
                : bare;
            // A feature may change the subject by hiding some of it.
            const everCovered = changes(bare, empty).map((is, i) => is || covered[i]);
            expect(shareOf(changes(stock, control), everCovered), "the share that the feature changes").to.be.at.least(
                LEAST_CHANGED,
            );
        };
        const isPossible = () => feature.needs(this.engine);
        it(`${feature.name}: ${kind}`, function () {
            return isPossible() ? run() : this.skip();
        });
    }
}
