#![allow(unsafe_code)]

use crate::{models, shapes::*};
use carom_query::{glam::*, *};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });
thread_local!(static LARGEST: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call goes unchanged to the system's allocator, and the counter itself never
// allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`, through `alloc` above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How many times `work` allocates.
pub fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// The most bytes that `work` asks for at once.
pub fn largest_allocation(work: impl FnOnce()) -> usize {
    LARGEST.set(0);
    work();
    LARGEST.get()
}

fn composites(random: &mut Random) -> [Shape; 2] {
    let field = HeightField::new(5, 5, (0..25).map(|_| random.number()).collect(), [0.3, 0.3]);
    let compound = Compound::new([5, 7, 8, 9].map(|kind| random.shape(kind)).into());
    [
        field.unwrap().placed(Vec3::ONE, random.rotation(), random.vector()).into(),
        compound.unwrap().into(),
    ]
}

#[test]
fn queries_away_from_a_tie_allocate_nothing() {
    let (mut random, model) = (Random::smooth(1), models::lump(4, 1));
    let mut shapes: Vec<_> = (0..3 * KINDS).map(|kind| random.shape(kind % KINDS)).collect();
    shapes.extend([false, true].map(|solid| {
        model.placed(Vec3::ONE, random.rotation(), random.vector()).solid(solid).into()
    }));
    shapes.push(model.into());
    shapes.extend(composites(&mut random));
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    for (index, a) in shapes.iter().enumerate() {
        for b in &shapes[..index] {
            let (point, motion) = (random.vector(), random.direction());
            black_box((
                overlaps(a, b),
                within(b, a, 0.1),
                distance(a, b),
                contact(b, a),
                sweep(a, point, b, motion),
            ));
            black_box((
                contains(a, point),
                closest_point(a, point),
                raycast(a, Ray::new(point, motion)),
                bounds(a),
            ));
            assert_eq!(ALLOCATIONS.get(), before, "{a:?} {b:?}");
        }
    }
}

#[test]
fn a_warm_cache_allocates_nothing_and_nor_does_a_cold_convex_pair() {
    let (mut random, model) = (Random::smooth(2), models::lump(4, 1));
    let mut shapes: Vec<_> = (0..2 * KINDS).map(|kind| random.shape(kind % KINDS)).collect();
    shapes
        .extend([model.placed(Vec3::ONE, random.rotation(), random.vector()).into(), model.into()]);
    shapes.extend(composites(&mut random));
    for (index, a) in shapes.iter().enumerate() {
        for b in &shapes[..index] {
            let mut cache = PairCache::default();
            cache.manifolds(a, b, 0.1);
            let before = ALLOCATIONS.get();
            black_box((cache.overlaps(a, b), cache.distance(a, b), cache.manifolds(a, b, 0.1)));
            if !matches!(a, Shape::Mesh(_) | Shape::HeightField(_) | Shape::Compound(_)) {
                black_box(manifolds(a, b, 0.1));
            }
            assert_eq!(ALLOCATIONS.get(), before, "{a:?} {b:?}");
        }
    }
}

#[test]
fn posing_any_shape_and_asking_about_it_allocates_nothing() {
    let (mut random, ball) = (Random::smooth(3), Sphere::new(glam::Vec3::X, 0.5));
    let mut shapes: Vec<_> = (0..KINDS).map(|kind| random.shape(kind)).collect();
    shapes.push(models::lump(4, 1).into());
    shapes.extend(composites(&mut random));
    for shape in &shapes {
        let before = ALLOCATIONS.get();
        let posed = shape.posed(random.vector(), random.rotation());
        black_box((bounds(&posed), overlaps(&posed, &ball), signed_distance(&ball, &posed)));
        assert_eq!(ALLOCATIONS.get(), before, "{shape:?}");
    }
}
