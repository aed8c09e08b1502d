export const FACTOR = 2;
fn twice(n) { n * global::FACTOR }
