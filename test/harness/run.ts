/** How Karma was started. The benchmark and the page tests use this harness too, with the defaults. */
export const {
    DRIVER = "swiftshader",
    IS_MAIN_RUN = true,
    IS_FULL_RUN = false,
    PAIRS = 1,
    KEEPS_SHOTS = false,
    RANDOM_GRAPHS = 36,
} = globalThis.TEST_RUN ?? {};
