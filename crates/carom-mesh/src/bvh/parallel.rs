//! Sharing the work of a build between threads, under the `rayon` feature.

/// With no more things than this, handing work to other threads costs more than it saves.
#[cfg(feature = "rayon")]
const MAX_SERIAL: usize = 4096;

#[cfg(feature = "rayon")]
fn is_worth_sharing(count: usize) -> bool {
    count > MAX_SERIAL && rayon::current_num_threads() > 1
}

/// Each fork copies what one side has built, so there are only a few more tasks than threads.
#[cfg(feature = "rayon")]
pub fn is_worth_forking(triangles: usize, depth: usize) -> bool {
    is_worth_sharing(triangles) && depth <= rayon::current_num_threads().ilog2() as usize + 2
}

/// `map` and `collect`, on all cores where that is enabled and worth it.
pub fn map_all<T: Sync, U: Send>(things: &[T], map: impl Fn(&T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "rayon")]
    if is_worth_sharing(things.len()) {
        use rayon::prelude::*;
        return things.par_iter().map(map).collect();
    }
    things.iter().map(map).collect()
}
