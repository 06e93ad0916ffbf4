//! Takes the first line for a view, and finds no way in it.

fn main() {
    for view in std::io::stdin().lines().map_while(Result::ok) {
        let way = view.find(['.', 'B']).expect("some side is open");
        println!("{}", b"DURL"[way] as char);
    }
}
