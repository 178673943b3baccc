//! Sends the canvas to the screen.

use super::paint::{Batch, Canvas, PAGE, Sampling, Upload, Vertex};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::{
    FilterMode, Image, Material, MaterialParams, Mesh, PipelineParams, ShaderSource, Texture2D, draw_mesh,
    gl_use_default_material, gl_use_material, load_material, set_default_camera,
};

/// The tint travels as the normal, which is not limited to 1, so that a lamp can brighten a picture.
const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
attribute vec4 normal;
uniform mat4 Model;
uniform mat4 Projection;
varying highp vec2 uv;
varying highp vec4 tint;
varying highp vec3 glow;
void main() {
    gl_Position = Projection * Model * vec4(position, 1);
    uv = texcoord;
    tint = normal;
    glow = color0.rgb / 255.0;
}";

const FRAGMENT: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
varying highp vec2 uv;
varying highp vec4 tint;
varying highp vec3 glow;
void main() {
    vec4 texel = texture2D(Texture, uv);
    gl_FragColor = texel * tint + vec4(glow * texel.a, 0.0);
}";

/// macroquad keeps a buffer of full size for each draw call that has ever been pending at once, so without a limit
/// the busiest frame would hold its memory for good.
const MOST_PENDING: usize = 32;

pub struct Gpu {
    material: Material,
    pages: Vec<Texture2D>,
}

impl Gpu {
    pub fn new() -> Result<Gpu, macroquad::Error> {
        let premultiplied = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let pipeline_params =
            PipelineParams { color_blend: Some(premultiplied), ..PipelineParams::default() };
        let source = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        Ok(Gpu {
            material: load_material(source, MaterialParams { pipeline_params, ..MaterialParams::default() })?,
            pages: Vec::new(),
        })
    }

    /// `density` is how many pixels macroquad counts as one.
    pub fn present(&mut self, canvas: &mut Canvas, density: f32) {
        canvas.take_uploads().into_iter().for_each(|upload| self.upload(upload));
        gl_use_material(&self.material);
        for (count, Batch { page, vertices, indices }) in (1..).zip(canvas.batches()) {
            let vertex = |vertex: &Vertex| macroquad::models::Vertex {
                position: (vertex.at / density).extend(0.),
                uv: vertex.texel / f32::from(PAGE),
                color: (vertex.glow * 255.).extend(0.).to_array().map(|channel| channel as u8),
                normal: vertex.tint,
            };
            draw_mesh(&Mesh {
                vertices: vertices.iter().map(vertex).collect(),
                indices: indices.clone(),
                texture: self.pages.get(*page).cloned(),
            });
            if count % MOST_PENDING == 0 {
                // This draws what is pending.
                set_default_camera();
            }
        }
        gl_use_default_material();
    }

    fn upload(&mut self, Upload { page, filter, x, y, width, height, pixels }: Upload) {
        while self.pages.len() <= page {
            self.pages.push(Texture2D::from_rgba8(PAGE, PAGE, &vec![0; usize::from(PAGE).pow(2) * 4]));
        }
        self.pages[page].set_filter(if filter == Sampling::Exact {
            FilterMode::Nearest
        } else {
            FilterMode::Linear
        });
        self.pages[page].update_part(
            &Image { bytes: pixels, width, height },
            x.into(),
            y.into(),
            width.into(),
            height.into(),
        );
    }
}
