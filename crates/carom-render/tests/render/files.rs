use std::path::{Path, PathBuf};
use std::{fs, io};

use carom_query::Sphere;
use carom_query::glam::{Vec3, vec2};
use carom_render::{Color, Image, Style};

use crate::pictures::{picture, small_camera};

fn colorful() -> Image {
    picture(&small_camera(1.0).viewport(vec2(200.0, 150.0)), |list| {
        for (center, color) in Vec3::AXES.into_iter().zip([Color::RED, Color::GREEN, Color::BLUE]) {
            list.shape(&Sphere::new(center * 0.6, 0.5), Style::lit(color).outline(Color::YELLOW));
        }
    })
}

fn decode(file: &[u8]) -> Vec<Color> {
    let mut decoder = png::Decoder::new(io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.chunks(3).map(|pixel| Color::rgb(pixel[0], pixel[1], pixel[2])).collect()
}

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn a_png_holds_the_pixels_and_a_palette_makes_it_smaller() {
    let (full, reduced) = (colorful(), colorful().with_palette());
    for image in [&full, &reduced] {
        assert!(decode(&image.to_png()).into_iter().eq(image.pixels()));
    }
    assert!(reduced.to_png().len() < full.to_png().len());
    assert_eq!(reduced.pixel(0, 0), Some(Color::NIGHT));
    assert!(full.pixels().zip(reduced.pixels()).all(|(a, b)| a.g.abs_diff(b.g) < 16));
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let folder = empty_folder("replace");
    fs::write(folder.join("out.png"), "old").unwrap();
    colorful().save(folder.join("out.png")).unwrap();
    assert_eq!(fs::read(folder.join("out.png")).unwrap(), colorful().to_png());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn a_failed_save_names_the_file_and_loses_nothing() {
    let folder = empty_folder("refuse");
    let locked = folder.join("locked.png");
    fs::write(&locked, "old").unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    for path in [&locked, &folder.join("missing/out.png"), &folder] {
        let message = colorful().save(path).unwrap_err().to_string();
        assert!(message.starts_with(&format!("cannot write {}: ", path.display())), "{message}");
    }
    assert_eq!(fs::read(&locked).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn saving_through_a_link_keeps_the_link() {
    let folder = empty_folder("link");
    fs::write(folder.join("real.png"), "old").unwrap();
    std::os::unix::fs::symlink("real.png", folder.join("link.png")).unwrap();
    colorful().save(folder.join("link.png")).unwrap();
    assert!(folder.join("link.png").is_symlink());
    assert_eq!(fs::read(folder.join("real.png")).unwrap(), colorful().to_png());
}
