//! Each path's operations against their scalar definitions.

use super::*;

fn random<V: Vector>(rng: &mut fastrand::Rng) -> V {
    let edges = [0, 0, 1, 1 << 31, u32::MAX];
    V::load(&[0; MAX_LANES].map(|_| if rng.bool() { rng.u32(..) } else { edges[rng.usize(..edges.len())] }))
}

#[derive(Clone, Copy)]
struct Operations;

impl WithVector for Operations {
    type Output = ();
    fn run<V: Vector>(self) {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..2000 {
            let (a, b, bits) = (random::<V>(&mut rng), random::<V>(&mut rng), round % 32);
            let check = |vector: V, scalar: &dyn Fn(u32, u32) -> u32| {
                let expected: Vec<u32> =
                    a.lanes().iter().zip(b.lanes()).map(|(&a, &b)| scalar(a, b)).collect();
                assert_eq!(vector.lanes(), expected);
            };
            check(a & b, &|a, b| a & b);
            check(a | b, &|a, b| a | b);
            check(a ^ b, &|a, b| a ^ b);
            check(a.without(b), &|a, b| a & !b);
            check(a.add(b), &u32::wrapping_add);
            check(a.sub(b), &u32::wrapping_sub);
            check(a.mul(b), &u32::wrapping_mul);
            let small = V::splat(0x7f7f_7f7f);
            let products =
                |a: u32, b: u32| [0, 8, 16, 24].map(|at| (a >> at & 0x7f) * (b >> at & 0x7f)).iter().sum();
            check((a & small).dot(b & small), &products);
            check(a.min(b), &u32::min);
            check(a.shl(bits), &|a, _| a << bits);
            check(a.shr(bits), &|a, _| a >> bits);
            check(a.is_zero(), &|a, _| if a == 0 { u32::MAX } else { 0 });
            check(V::splat(1 << bits).bit_index(), &|_, _| bits);

            let third = rng.u32(..);
            let mut sum = V::splat(third);
            check(sum.carry_save(a, b), &|a, b| a & b | a & third | b & third);
            check(sum, &|a, b| a ^ b ^ third);

            let eight: [V; 8] = std::array::from_fn(|_| random(&mut rng));
            let before: [V; 3] = std::array::from_fn(|_| random(&mut rng));
            let mut after = before;
            let carry = V::add_eight(after.each_mut(), eight);
            for lane in 0..V::LANES {
                let bit = |vector: &V| vector.lanes()[lane] >> bits & 1;
                let number = |planes: &[V; 3]| planes.iter().rev().fold(0, |sum, plane| 2 * sum + bit(plane));
                assert_eq!(
                    8 * bit(&carry) + number(&after),
                    number(&before) + eight.iter().map(bit).sum::<u32>()
                );
            }

            let (mut arrays, mut numbered) = ([[0; 2 * MAX_LANES]], [[0; 2 * MAX_LANES]; 2]);
            let end = a.pack([b], &mut arrays, 3);
            let kept: Vec<u32> =
                a.lanes().iter().zip(b.lanes()).filter(|(a, _)| **a != 0).map(|(_, b)| *b).collect();
            assert_eq!(arrays[0][3..end], kept);
            let end = a.pack_numbered(7, &mut numbered, 3);
            let lanes = (7..).zip(a.lanes()).filter(|(_, a)| **a != 0).map(|(number, &a)| (a, number));
            assert!(numbered[0].into_iter().zip(numbered[1]).take(end).skip(3).eq(lanes));
        }
        assert!(!V::zeroed().any());
        for bit in 0..V::BITS {
            let mut words = [0u32; MAX_LANES];
            words[bit / 32] = 1 << (bit % 32);
            assert!(V::load(&words).any());
        }
    }
}

#[derive(Clone, Copy)]
struct Transposes;

impl WithVector for Transposes {
    type Output = ();
    fn run<V: Vector>(self) {
        let mut rng = fastrand::Rng::with_seed(2);
        let before: [V; 32] = std::array::from_fn(|_| random(&mut rng));
        let mut after = before;
        transpose_bits(&mut after);
        for (i, j) in (0..32).flat_map(|i| (0..32).map(move |j| (i, j))) {
            for lane in 0..V::LANES {
                assert_eq!(after[i].lanes()[lane] >> j & 1, before[j].lanes()[lane] >> i & 1);
            }
        }

        let matrix: Vec<V> = (0..V::BYTES).map(|_| V::load(&[0; MAX_LANES].map(|_| rng.u32(..)))).collect();
        let columns = (0..V::BYTES / TRANSPOSED_COLUMNS).flat_map(|part| transposed_bytes(&matrix, part));
        for (i, column) in columns.enumerate() {
            assert!(
                bytemuck::bytes_of(&column).iter().eq(matrix.iter().map(|row| &bytemuck::bytes_of(row)[i]))
            );
        }
    }
}

#[test]
fn operations_match_their_scalar_definitions() {
    on_every_vector(Operations);
}

#[test]
fn transposes_move_every_entry() {
    on_every_vector(Transposes);
}
