#!/usr/bin/env bash
# Drives `cargo learn` as a learner would, on a scratch set of exercises.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
folder="$scratch/my exercises"

# expect STATUS ARGUMENTS...: runs the command, and keeps its output for `says`.
expect() {
    local wanted=$1 status=0
    shift
    cargo learn --dir "$folder" "$@" >"$scratch/output" 2>&1 || status=$?
    [ "$status" = "$wanted" ] || fail "cargo learn $* exited with $status, not $wanted"
}

says() {
    for text in "$@"; do
        grep -qF -- "$text" "$scratch/output" || fail "the output lacks: $text"
    done
}

fail() {
    cat "$scratch/output"
    echo "learn: $1" >&2
    exit 1
}

# Gives point-in-sphere this body. The comment makes the file new, so that no earlier verdict is recalled.
write() {
    printf '// %s\nuse carom::*;\npub fn point_in_sphere(sphere: &Sphere, point: Point) -> bool {\n%s\n}\n' \
        "$scratch" "$1" >"$folder/point_in_sphere.rs"
}

echo "A first look"
expect 0 --list
mapfile -t names <"$scratch/output"
[ "${#names[@]}" -ge 30 ] || fail "fewer than 30 exercises"
expect 0
says "0 of ${#names[@]} solved" "Next: vectors"
expect 0 --hint
says "Hints for vectors"
expect 1 point-in-sphere
says "Not started" "point_in_sphere.rs"
expect 2 spere-sphere
says "Did you mean sphere-sphere"
expect 2 --hnit
says "--hnit" "cargo learn --list"

echo "The files as they ship"
for name in "${names[@]}"; do
    file=${name//-/_}.rs
    shipped=samples/learn/exercises/$file
    [ -f "$shipped" ] || fail "$shipped is missing: run cargo learn"
    # One that has been worked on is its owner's business.
    if git diff --quiet HEAD -- "$shipped" && grep -q 'todo!("write this' "$shipped"; then
        cmp -s "$shipped" "$folder/$file" || fail "$shipped is out of date: run cargo learn $name --reset"
    fi
done

echo "A wrong answer"
write 'println!("radius {}", sphere.radius); point.distance(sphere.center) < sphere.radius'
expect 1 point-in-sphere
says "wrong answer on a point on the surface" "center (0, 0, 0), radius 2" "expected  true" "actual    false"
[ "$(grep -c '^  radius' "$scratch/output")" = 1 ] || fail "it should show what the failing case alone printed"
picture=$(sed -n 's/^  picture  //p' "$scratch/output")
[ "$(head -c 4 "$picture" | tail -c 3)" = PNG ] || fail "no picture"

echo "A panic, endless loops and an exit"
write 'panic!("oh dear")'
expect 1 point-in-sphere
says "panicked" "oh dear" "point_in_sphere.rs:4"
write 'loop { print!("again") }'
expect 1 point-in-sphere
says "endless loop"
write '!point_in_sphere(sphere, point)'
expect 1 point-in-sphere
says "endless recursion"
write 'std::process::exit(0)'
expect 1 point-in-sphere
says "crashed"

echo "A file that does not compile breaks only its own check"
write 'this is not Rust {'
expect 1 point-in-sphere
says "does not compile" "point_in_sphere.rs:" "pub fn point_in_sphere(sphere: &Sphere, point: Point) -> bool"
cargo learn vectors --solution >"$folder/vectors.rs"
expect 0 vectors
says "solved" "Next: cargo learn point-in-sphere"
# No ordinary build may read the learner's files, or a broken one would fail it.
cargo check --quiet --package carom-learn --all-targets
target=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
grep -q 'solutions/vectors.rs' "$target"/debug/deps/carom_learn-*.d || fail "cannot see what the build read"
if grep -l 'exercises/' "$target"/debug/deps/{carom_learn,learn}-*.d; then
    fail "an ordinary build reads the learner's files"
fi

echo "Progress notices an edit, and a reset loses nothing"
write 'point.distance(sphere.center) <= sphere.radius'
expect 0
says "2 of ${#names[@]} solved" "Next: closest-on-sphere"
cp "$folder/point_in_sphere.rs" "$scratch/mine"
expect 0 point-in-sphere --reset
cmp "$scratch/mine" "$folder/point_in_sphere.rs.1.bak"
expect 0
says "1 of ${#names[@]} solved"

echo "Every solution, pasted into its unsolved file"
for name in "${names[@]}"; do
    file=${name//-/_}.rs
    sed -i '/^\/\/\//,$d' "$folder/$file"
    { echo "// $scratch"; sed -n '/^\/\/\//,$p' "samples/learn/src/solutions/$file"; } >>"$folder/$file"
done
expect 0
says "${#names[@]} of ${#names[@]} solved"
