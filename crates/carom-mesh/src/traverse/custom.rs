//! The kernel that asks the caller about each box.

use super::{
    queue::{Candidates, Unordered},
    walk::{Kernel, STOP, walk},
};
use crate::{
    bvh::{Leaf, Node},
    instance::{Instance, model::Model},
    simd::{each_lane, splat},
};
use carom_math::{Aabb, Triangle};
use fearless_simd::{dispatch, mask32x8, prelude::*};
use std::{cell::RefCell, ops::ControlFlow};

impl Instance<'_> {
    /// See [`Mesh::visit`](crate::Mesh::visit).
    pub fn visit<B>(
        self,
        mut enter: impl FnMut(&Aabb) -> bool,
        mut visit: impl FnMut(usize, &Triangle) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        if enter(&self.loose_bounds()) {
            run(self, &mut enter, &mut |index, triangle| {
                flow = visit(index, triangle);
                if flow.is_break() { STOP } else { 0.0 }
            });
        }
        flow
    }

    /// Visits at least one triangle of each connected piece that lies wholly within `bounds`.
    ///
    /// Where two surfaces do not touch, one point of each piece tells what is inside what.
    ///
    /// ```
    /// # use carom_mesh::{Mesh, glam::Vec3};
    /// # use std::ops::ControlFlow::Break;
    /// let mesh = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![[0, 1, 2]])?;
    /// assert_eq!(mesh.instance().visit_pieces(&mesh.bounds(), Break), Break(0));
    /// # Ok::<(), carom_mesh::ShapeError>(())
    /// ```
    pub fn visit_pieces<B>(
        self,
        bounds: &Aabb,
        mut visit: impl FnMut(usize) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.model {
            Model::Mesh(mesh) => {
                mesh.topology().piece_triangles().iter().try_for_each(|&it| visit(it as usize))
            }
            Model::Grid(grid) if !grid.has_holes() => visit(0),
            Model::Grid(grid) => self.visit(
                |part| (part.min.cmple(bounds.max) & bounds.min.cmple(part.max)).all(),
                |index, _| match grid.may_start_a_piece(index) {
                    true => visit(index),
                    false => ControlFlow::Continue(()),
                },
            ),
        }
    }
}

fn run(
    mesh: Instance<'_>,
    enter: &mut dyn FnMut(&Aabb) -> bool,
    visit: &mut dyn FnMut(usize, &Triangle) -> f64,
) {
    let kernel = CustomKernel { mesh, enter: RefCell::new(enter) };
    dispatch!(mesh.level, simd => walk(simd, mesh, &kernel, 0.0, visit));
}

struct CustomKernel<'a, F> {
    mesh: Instance<'a>,
    enter: RefCell<F>,
}

impl<S: Simd, F: FnMut(&Aabb) -> bool> Kernel<S> for CustomKernel<'_, F> {
    type Children = Unordered;
    type Triangles = Unordered;

    fn key_limit(&self, _: f64) -> f32 {
        0.0
    }

    fn children(&self, simd: S, node: &Node, _: f32) -> Candidates<S> {
        let (mut enter, mut kept) = (self.enter.borrow_mut(), 0);
        for lane in each_lane(node.used()) {
            kept |=
                u64::from(enter(&self.mesh.tree_box_to_world(&node.child_bounds(lane)))) << lane;
        }
        Candidates { kept: mask32x8::from_bitmask(simd, kept), keys: splat(simd, 0.0) }
    }

    fn triangles(&self, simd: S, _: &Leaf, _: f32) -> Candidates<S> {
        Candidates { kept: mask32x8::from_bitmask(simd, u8::MAX.into()), keys: splat(simd, 0.0) }
    }
}
