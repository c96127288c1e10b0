//! Each crate is a stack of layers. A file imports from the layers before its own and from its own
//! folder, never in a circle, and never through the crate root's re-exports, which hide both.
//!
//! An import is any path from `crate`, `super`, `self` or a child module. A call to a method that a
//! later layer adds to an earlier layer's type names no path, and is not seen.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// Each crate's layers, lowest first. The modules that share a layer do not import each other.
const CRATES: &[(&str, &[&str])] = &[
    (
        "carom-math",
        &[
            "tolerance error point portable matrix face moments",
            "exact placement",
            "shapes",
            "support",
            "hull view",
        ],
    ),
    (
        "carom-mesh",
        &[
            "tolerance",
            "simd frame",
            "bvh topology",
            "tree",
            "grid",
            "instance",
            "traverse",
            "support winding",
            "mesh height_field",
            "box_tree saved",
        ],
    ),
    (
        "carom-query",
        &[
            "tolerance filtered select shape results",
            "witness motion filter to_mesh",
            "ray_input bounds",
            "closest compound",
            "transform mass saved",
            "sat ray",
            "convex",
            "plane",
            "overlap cast primitive gjk manifold",
            "turning",
            "composite",
            "dispatch",
            "frustum",
            "region",
            "queries cache",
            "batch lists fit clearance",
        ],
    ),
    ("carom-scene", &["bounds", "dynamic_tree", "broad_phase octree", "scene", "mover", "prelude"]),
    (
        "carom-bench",
        &[
            "answer convert failure heap options random",
            "box3d embree model race referee",
            "body catalog",
            "table",
            "chart rows",
        ],
    ),
];

#[test]
fn every_crate_keeps_to_its_layers() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates");
    let mut found = Vec::new();
    for (name, layers) in CRATES {
        let read = |file: &str| fs::read_to_string(crates.join(name).join("src").join(file)).ok();
        found.extend(faults(&read, layers).iter().map(|fault| format!("{name}: {fault}")));
    }
    assert!(found.is_empty(), "\n{}", found.join("\n"));
}

/// The names on the way from the crate root to a module or an item.
type Names = Vec<String>;

/// Gives the text of a file under `src`, if there is one.
type Read<'a> = &'a dyn Fn(&str) -> Option<String>;

/// For each file, the files that it imports from.
type Graph = BTreeMap<Names, BTreeSet<Names>>;

fn faults(read: Read<'_>, layers: &[&str]) -> Vec<String> {
    let graph = import_graph(read);
    let layer_of: BTreeMap<&str, usize> = (layers.iter().enumerate())
        .flat_map(|(layer, names)| names.split_whitespace().map(move |name| (name, layer)))
        .collect();
    let missing = layer_of.keys().filter(|name| !graph.contains_key(&vec![name.to_string()]));
    let mut faults: Vec<_> = missing.map(|name| format!("{name} is not a module")).collect();
    for (file, imports) in &graph {
        let name = file.join("::");
        let Some(layer) = layer_of.get(&*file[0]) else {
            faults.push(format!("{name} is in no layer"));
            continue;
        };
        for import in imports {
            let Some(top) = import.first() else {
                faults.push(format!("{name} imports through the crate root"));
                continue;
            };
            if *top != file[0] && layer_of.get(&**top).is_some_and(|other| other >= layer) {
                faults.push(format!("{name} imports {}, which is not below it", import.join("::")));
            }
        }
        if let Some(circle) = way_between(&graph, file, file, &mut BTreeSet::new()) {
            faults.push(format!("a circle: {circle}"));
        }
    }
    faults
}

/// A chain of one or more imports from one file to another.
fn way_between<'a>(
    graph: &'a Graph,
    from: &Names,
    to: &Names,
    seen: &mut BTreeSet<&'a Names>,
) -> Option<String> {
    let rest = graph.get(from)?.iter().find_map(|next| {
        if next == to {
            return Some(to.join("::"));
        }
        seen.insert(next).then(|| way_between(graph, next, to, seen))?
    })?;
    Some(format!("{} -> {rest}", from.join("::")))
}

fn import_graph(read: Read<'_>) -> Graph {
    let mut scanner = Scanner { read, paths: Graph::new() };
    let root = read("lib.rs").or_else(|| read("main.rs")).expect("a crate has a root");
    scanner.scan(root.parse().unwrap(), &[], &[]);
    // The root stands above every layer.
    scanner.paths.remove(&Names::new());
    let paths = &scanner.paths;
    let file_of = |path: &Names| {
        let mut prefixes = (1..=path.len()).rev().map(|length| &path[..length]);
        prefixes.find(|prefix| paths.contains_key(*prefix)).unwrap_or_default().to_vec()
    };
    let imports = |file| paths[file].iter().map(file_of).filter(|other| other != file).collect();
    paths.keys().map(|file| (file.clone(), imports(file))).collect()
}

/// Follows `mod` declarations, and gathers the paths that each file names. It reads tokens, so
/// comments and strings hide nothing and add nothing.
struct Scanner<'a> {
    read: Read<'a>,
    paths: Graph,
}

impl Scanner<'_> {
    fn source(&self, module: &[String]) -> Option<String> {
        let stem = module.join("/");
        (self.read)(&format!("{stem}.rs")).or_else(|| (self.read)(&format!("{stem}/mod.rs")))
    }

    /// `module` is `file`, or a module written inline in it.
    fn scan(&mut self, stream: TokenStream, file: &[String], module: &[String]) {
        self.paths.entry(file.to_vec()).or_default();
        let tokens: Vec<_> = stream.into_iter().collect();
        let child = |name: &TokenTree| [module, &[name.to_string()]].concat();
        let (mut rest, mut is_test) = (&tokens[..], false);
        loop {
            rest = match rest {
                [] => return,
                [TokenTree::Ident(word), name, body, after @ ..] if word == "mod" => {
                    let child = child(name);
                    match body {
                        _ if is_test => {}
                        TokenTree::Group(body) => self.scan(body.stream(), file, &child),
                        _ => {
                            let source = self.source(&child).expect("a module has a file");
                            self.scan(source.parse().unwrap(), &child, &child);
                        }
                    }
                    is_test = false;
                    after
                }
                [first @ TokenTree::Ident(word), after @ ..] if after_colons(after).is_some() => {
                    let mut paths = BTreeSet::new();
                    let after = read_path(rest, module.to_vec(), &mut paths);
                    let is_keyword = word == "crate" || word == "super" || word == "self";
                    if is_keyword || self.source(&child(first)).is_some() {
                        self.paths.entry(file.to_vec()).or_default().extend(paths);
                    }
                    after
                }
                [TokenTree::Group(group), after @ ..] => {
                    match group.delimiter() {
                        Delimiter::Bracket => {
                            is_test |= group.to_string().replace(' ', "") == "[cfg(test)]";
                        }
                        Delimiter::Brace => is_test = false,
                        _ => {}
                    }
                    // `pub(in path)` imports nothing.
                    if group.stream().into_iter().next().is_none_or(|word| !is(&word, "in")) {
                        self.scan(group.stream(), file, module);
                    }
                    after
                }
                [other, after @ ..] => {
                    is_test &= !is(other, ";");
                    after
                }
            }
        }
    }
}

/// Reads a path such as `super::{a::b, c}` onwards from `names`, and gives the tokens after it.
fn read_path<'a>(
    tokens: &'a [TokenTree],
    mut names: Names,
    paths: &mut BTreeSet<Names>,
) -> &'a [TokenTree] {
    let rest = match tokens {
        [TokenTree::Ident(word), after @ ..] => {
            match &*word.to_string() {
                "crate" => names.clear(),
                "super" => drop(names.pop()),
                "self" => {}
                name => names.push(name.to_owned()),
            }
            match after_colons(after) {
                Some(next) => return read_path(next, names, paths),
                None => after,
            }
        }
        [TokenTree::Group(group), after @ ..] => {
            let inside: Vec<_> = group.stream().into_iter().collect();
            for branch in inside.split(|token| is(token, ",")).filter(|branch| !branch.is_empty()) {
                read_path(branch, names.clone(), paths);
            }
            return after;
        }
        _ => tokens,
    };
    paths.insert(names);
    rest
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let ([first, second], after) = tokens.split_first_chunk()?;
    (is(first, ":") && is(second, ":")).then_some(after)
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// The faults of a small, sound crate once `line` is added to its file `low/a.rs`.
fn faults_with(line: &str) -> Vec<String> {
    let read = |file: &str| {
        let text = match file {
            "lib.rs" => "mod low; mod beside; mod high; pub use low::A;",
            "low/mod.rs" => "mod a; mod b; mod c; pub use a::A;",
            "low/a.rs" => line,
            "low/b.rs" => "use super::a::A;",
            "low/c.rs" | "beside.rs" | "high.rs" => "",
            _ => return None,
        };
        Some(text.to_owned())
    };
    faults(&read, &["low beside", "high"])
}

#[test]
fn an_upward_import_is_found_however_it_is_written() {
    for line in [
        "use crate::high::H;",
        "use crate::{low::c, high::{self}};",
        "use super::super::high::*;",
        "fn f() { g(crate::high::h()) }",
        "fn f() { Vec::<crate::high::H>::new() }",
        "mod inner { use super::super::super::high; }",
        "macro_rules! m { () => { $crate::high::h() } }",
        "#[cfg(test)] mod tests; use crate::high;",
        "#[cfg(test)] fn f() {} mod inner { use crate::high; }",
    ] {
        assert_eq!(faults_with(line), ["low::a imports high, which is not below it"], "{line}");
    }
    assert_eq!(faults_with("use crate::beside;"), ["low::a imports beside, which is not below it"]);
}

#[test]
fn circles_and_imports_through_the_root_are_found() {
    assert_eq!(faults_with("use super::b::B;")[0], "a circle: low::a -> low::b -> low::a");
    assert_eq!(faults_with("use super::Other;")[0], "a circle: low -> low::a -> low");
    assert_eq!(faults_with("use crate::{low::c, A};"), ["low::a imports through the crate root"]);
}

#[test]
fn a_table_that_is_out_of_date_is_found() {
    let read = |file: &str| Some(if file == "lib.rs" { "mod new;" } else { "" }.to_owned());
    assert_eq!(faults(&read, &["old"]), ["old is not a module", "new is in no layer"]);
}

#[test]
fn comments_strings_and_test_modules_import_nothing() {
    for line in [
        "/// See [`crate::high`].\npub(crate) use super::c::C; // crate::high",
        "pub(in crate::low) const TEXT: &str = \"crate::high\";",
        "#[cfg(test)] pub(crate) mod tests { use crate::high; }",
        "use std::{self, high::H};",
    ] {
        assert_eq!(faults_with(line), [""; 0], "{line}");
    }
}
