//! The time of impact of shapes that turn as they move, by conservative advancement.
//!
//! The time only ever advances over an interval in which the shapes are proved to stay apart. The
//! plain proof divides the distance by the greatest speed of approach, and takes dozens of steps.
//! A longer interval is proved from the distances at both of its ends, since a bound on the
//! acceleration says how far the distance can sag between them. That takes a handful.
//!
//! The idea of advancing from one separating plane to the next is that of Box2D's `b2TimeOfImpact`.

use crate::{
    convex::{
        proxy::{Core, Proxy},
        warm::WarmStart,
    },
    motion::Motion,
    primitive::Primitive,
    shape::moved::Transformed,
    tolerance::ULP,
    witness::Witness,
};
use carom_math::{
    glam::{DAffine3, DMat3, DVec3},
    portable::{self, Float},
};
use std::ops::Range;

/// Steps for the whole of a sweep. Only a long graze needs more than a few.
const MAX_STEPS: f64 = 4096.0;

/// Steps for any interval, however short.
const MIN_STEPS: f64 = 64.0;

/// A motion in `f64`, and how far the moving shape's core reaches from its axis.
#[derive(Clone, Copy)]
pub struct Trajectory {
    translation: DVec3,
    pivot: DVec3,
    axis: DVec3,
    angle: f64,
    arm: f64,
}

impl Trajectory {
    pub fn new(motion: &Motion, shape: &Proxy<'_>) -> Self {
        let (translation, pivot) = (motion.translation().as_dvec3(), motion.pivot().as_dvec3());
        let (axis, angle) = motion.turn().as_dvec3().normalize_and_length();
        if angle == 0.0 {
            return Self { translation, pivot: DVec3::ZERO, axis, angle, arm: 0.0 };
        }
        // Seen along the axis, the core lies in a rectangle.
        let (u, v) = axis.any_orthonormal_pair();
        let [width, height] = [u, v].map(|across| {
            let [low, high] = shape.extremes(across).map(|point| (point - pivot).dot(across));
            high.at_least(-low)
        });
        Self { translation, pivot, axis, angle, arm: (width * width + height * height).sqrt() }
    }

    /// Takes the shape from where it starts to where it is at `time`.
    pub fn pose(&self, time: f64) -> DAffine3 {
        let turn = match self.angle == 0.0 {
            true => DMat3::IDENTITY,
            false => DMat3::from_quat(portable::rotation(self.axis, self.angle * time)),
        };
        DAffine3::from_mat3_translation(
            turn,
            self.pivot - turn * self.pivot + self.translation * time,
        )
    }

    /// The velocity at `time` of the shape's point that is then at `point`.
    fn velocity(&self, point: DVec3, time: f64) -> DVec3 {
        let pivot = self.pivot + self.translation * time;
        self.translation + self.axis.cross(point - pivot) * self.angle
    }

    /// Turning moves no point of the core faster than this along `direction`.
    fn speed_along(&self, direction: DVec3) -> f64 {
        self.angle * self.arm * self.axis.cross(direction).length()
    }
}

/// The motions of two shapes.
pub struct TurningSweep {
    pub a: Trajectory,
    pub b: Trajectory,
}

/// A hit. Its witness point on `a` is where that is at the time of impact.
#[derive(Clone, Copy)]
pub struct Impact {
    pub witness: Witness,
    /// Whether the shapes touch. If not, the steps ran out.
    pub converged: bool,
}

/// How two shapes stand at one time.
#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    distance: f64,
    /// Of unit length, and the normal of a plane between the shapes that leaves them `gap` apart.
    normal: DVec3,
    gap: f64,
    point: DVec3,
}

impl TurningSweep {
    /// Takes `a` to where it is at `time`, as seen by `b` from where that started.
    pub fn relative_pose(&self, time: f64) -> DAffine3 {
        rigid_inverse(&self.b.pose(time)) * self.a.pose(time)
    }

    /// No two points of the cores approach each other faster.
    pub fn max_speed(&self) -> f64 {
        let Self { a, b } = self;
        (b.translation - a.translation).length() + a.angle * a.arm + b.angle * b.arm
    }

    /// No point of either core gets further than this from where the other first saw it.
    pub fn reach(&self) -> f64 {
        (self.b.translation - self.a.translation).length() + 2.0 * (self.a.arm + self.b.arm)
    }

    /// When `a` and `b` first touch within `times`; `None` if they are proved not to.
    pub fn time_of_impact(
        &self,
        a: &Proxy<'_>,
        b: &Primitive<'_>,
        times: Range<f64>,
    ) -> Option<Impact> {
        let other =
            if let Primitive::Convex(b) = b { b.exact_point().abs().max_element() } else { 0.0 };
        let tolerance = (a.bound.magnitude() + other + self.reach()) * ULP;
        let warm = &mut WarmStart::default();
        let mut now = self.sample(a, b, times.start, warm);
        let mut acceleration =
            self.acceleration(&now, &now) + (self.a.angle + self.b.angle) * self.max_speed();
        let mut max_step = f64::INFINITY;
        for _ in 0..(MIN_STEPS + MAX_STEPS * (times.end - times.start)) as usize {
            if now.distance <= tolerance {
                break;
            }
            // The plain step is always safe. Both stop short, so as to land within the tolerance.
            let room = now.gap - tolerance / 2.0;
            let safe_step = room / self.max_approach(now.normal).at_least(0.0);
            if now.time + safe_step > times.end {
                return None;
            }

            // The bold step supposes that the closest points keep on as they are going.
            let velocities = [self.a, self.b].map(|path| path.velocity(now.point, now.time));
            let approach = (velocities[0] - velocities[1]).dot(now.normal);
            let bold_step =
                2.0 * room / (approach + (approach * approach + 2.0 * acceleration * room).sqrt());
            let step = bold_step.at_most(max_step).at_least(safe_step).at_least(0.0);
            let next = self.sample(a, b, (now.time + step).at_most(times.end), warm);

            // The gap is at least the straight line between its two ends less a parabola, which
            // stays above zero just when this holds.
            let duration = next.time - now.time;
            let bound = self.acceleration(&now, &next);
            let is_proved = next.gap > 0.0
                && now.gap.sqrt() + next.gap.sqrt() > duration * (bound / 2.0).sqrt();
            if !(is_proved || step <= safe_step) {
                max_step = duration / 2.0;
                continue;
            }
            if next.time >= times.end && next.distance > tolerance {
                return None;
            }
            (now, acceleration, max_step) = (next, bound / 2.0, max_step * 2.0);
        }
        let witness = Witness::new(now.time, now.normal, [now.point; 2]);
        Some(Impact { witness, converged: now.distance <= tolerance })
    }

    /// No two points of the cores approach each other faster along `normal`.
    fn max_approach(&self, normal: DVec3) -> f64 {
        let Self { a, b } = self;
        (a.translation - b.translation).dot(normal) + a.speed_along(normal) + b.speed_along(normal)
    }

    /// Bounds the acceleration of any two points of the cores, along a normal that goes steadily
    /// from one sample's to the other's.
    fn acceleration(&self, from: &Sample, to: &Sample) -> f64 {
        let centripetal = |path: &Trajectory| {
            path.angle * path.speed_along(from.normal).at_least(path.speed_along(to.normal))
        };
        let swing = (to.normal - from.normal) / (to.time - from.time).at_least(f64::MIN_POSITIVE);
        let along_swing = self.max_approach(swing).at_least(self.max_approach(-swing));
        centripetal(&self.a) + centripetal(&self.b) + 2.0 * along_swing
    }

    fn sample(&self, a: &Proxy<'_>, b: &Primitive<'_>, time: f64, warm: &mut WarmStart) -> Sample {
        // Only `a` has to move, if it is seen from `b`.
        let to_world = self.b.pose(time);
        let moved = Transformed {
            shape: a,
            by: rigid_inverse(&to_world) * self.a.pose(time),
            scale: Some(1.0),
        };
        let bound = a.bound.posed(&moved.by);
        // A hull stays one, so that GJK can begin with the last sample's vertices.
        let core = match a.core {
            Core::Hull(hull) => Core::PosedHull(hull, &moved.by),
            Core::PosedHull(hull, pose) => Core::PosedHull(hull, &(moved.by * *pose)),
            _ => Core::Custom(&moved),
        };
        let a = Proxy { core, radius: a.radius, bound, is_exact: false };

        // GJK's distance may be a little long, so the proofs use the gap along its normal.
        let found = match b {
            Primitive::Convex(b) => warm.distance_and_gap(&a, b),
            Primitive::Plane(_) => {
                b.distance(&a, f64::INFINITY).map(|it| (it.witness, it.witness.value))
            }
        };
        let (witness, gap) = found.unwrap_or((Witness::NOTHING, 0.0));
        let normal = witness.normal.normalize_or(DVec3::Y);
        let (normal, point) =
            (to_world.matrix3 * normal, to_world.transform_point3(witness.points[0]));
        Sample { time, distance: witness.value, normal, gap, point }
    }
}

fn rigid_inverse(pose: &DAffine3) -> DAffine3 {
    let back = pose.matrix3.transpose();
    DAffine3::from_mat3_translation(back, -(back * pose.translation))
}
