// What the siege looks like in POV-Ray. Lengths are meters, and each model faces +x.

global_settings { assumed_gamma 1 }
#default { finish { ambient 0.2 diffuse 0.75 } }
background { srgb <0.66, 0.8, 0.9> }
light_source { Summit + <-330, 260, 40> rgb <1.4, 1.26, 1> }
light_source { Summit + <50, 150, 300> rgb <0.26, 0.3, 0.4> shadowless }
camera {
    location Summit + <-58, 56, 92>
    right -x * image_width / image_height
    angle 64
    look_at Summit + <-11, -10, 5>
}

#macro Paint(Color) pigment { srgb Color } #end
// No team, Red, Blue and the town.
#declare Team = array[4] { <1, 1, 1>, <0.88, 0.14, 0.12>, <0.14, 0.36, 0.95>, <1, 0.8, 0.15> }
#declare Wood = <0.45, 0.3, 0.17>;
#declare Stone = <0.74, 0.72, 0.68>;

// The land, by height: the gorge is rock, and the hills are paler toward their tops.
#declare Cover = array[2] {
    texture { pigment {
        gradient y
        color_map {
            [0.22 srgb <0.5, 0.44, 0.37>] [0.25 srgb <0.33, 0.52, 0.27>]
            [0.5 srgb <0.5, 0.64, 0.31>] [0.85 srgb <0.72, 0.73, 0.44>]
        }
        scale 24 translate -6 * y
    } },
    texture { pigment { srgb <0.76, 0.67, 0.5> } }
}
#macro Cell(A, B, C, D, Number)
    triangle { A, B, C texture { Cover[Number] } } triangle { A, C, D texture { Cover[Number] } }
#end
plane { y, -2.5 Paint(<0.25, 0.52, 0.68>) }

// A block has half a length, half a width and a height, and hangs from its top.
#macro Slab(L, W, H, Color) box { <-L, -H, -W>, <L, 0, W> Paint(Color) } #end
#macro Wall(L, W, H)
    Slab(L, W, H, Stone)
    #for (At, -L, L - 0.8, 1.6) box { <At, 0, -W>, <At + 0.8, 0.6, W> Paint(Stone) } #end
#end
#macro WeakWall(L, W, H) Slab(L, W, H, Stone * 0.8) #end
#macro Rubble(L, W, H) Slab(L, W, H, Stone * 0.8) #end
#macro Tower(L, W, H)
    Slab(L, W, H, Stone)
    #for (Turn, 0, 270, 90) box { <L - 1, 0, W - 1>, <L, 0.8, W> Paint(Stone) rotate y * Turn } #end
#end
#macro Gate(L, W, H) Slab(L, W / 2, H, Wood) #end
#macro Bridge(L, W, H) Slab(L, W, H, Wood * 1.4) #end
#macro House(L, W, H)
    Slab(L, W, H, <0.95, 0.9, 0.78>)
    prism {
        -L - 0.2, L + 0.2, 4, <0, -W - 0.3>, <W, 0>, <0, W + 0.3>, <0, -W - 0.3>
        rotate z * 90 Paint(<0.55 + L / 12, 0.36, 0.26>)
    }
#end
#macro Tree(L, W, H) Slab(L / 2, W / 2, H, Wood) cone { y * (5.5 - H), 1.7, y, 0 Paint(<0.17, 0.26 + H / 80, 0.22>) } #end

// Figures are stouter than their bodies, so that they show from afar.
#macro Figure(Color)
    cone { 0, 0.55, y * 1.5, 0.35 Paint(Color) }
    sphere { y * 1.8, 0.34 Paint(<0.95, 0.78, 0.62>) }
#end
#macro Footman(Color) Figure(Color) cylinder { z / 2, <0.4, 3, 0.5>, 0.06 Paint(0.9) } #end
#macro Guard(Color) Footman(Color) #end
#macro Archer(Color) Figure(Color) cone { y * 1.9, 0.5, y * 2.6, 0 Paint(Color * 0.6 + 0.4) } #end
#macro Sentry(Color) Archer(Color) #end
#macro Villager(Color) Figure(<0.97, 0.95, 0.9>) #end
#macro Rider(Color)
    sphere { 0, 1 scale <1.25, 0.7, 0.5> translate y * 0.8 Paint(Wood * 0.7) }
    cone { <0.7, 1, 0>, 0.4, <1.5, 1.9, 0>, 0.2 Paint(Wood * 0.7) }
    union { Footman(Color) scale 0.9 translate y }
#end
#macro Chassis()
    box { <-1.3, 0.5, -0.7>, <1.3, 1, 0.7> Paint(Wood * 1.3) }
    #for (At, -0.8, 0.8, 1.6) cylinder { <At, 0.5, -0.9>, <At, 0.5, 0.9>, 0.5 Paint(Wood * 0.6) } #end
#end
#macro Cart(Color) Chassis() cylinder { <-1.1, 1.2, 0>, <0.9, 1.2, 0>, 0.75 Paint(Color * 0.6 + 0.4) } #end
#macro Wagon(Color) Cart(Color) #end
#macro Catapult(Color) Chassis() cylinder { <0.8, 1, 0>, <-1.4, 3.4, 0>, 0.18 Paint(Wood) } sphere { <-1.4, 3.4, 0>, 0.5 Paint(Color) } #end
#macro Wings(Span, Color)
    #for (Side, -1, 1, 2) triangle { x * Span * 0.4, -x * Span * 0.25, <-0.3, 0.3, Side> * Span Paint(Color) } #end
#end
#macro Griffin(Color) Wings(2.8, Color) sphere { 0, 1 scale <1.5, 0.45, 0.45> Paint(<0.9, 0.75, 0.45>) } #end
#macro Bird(Color) Wings(0.6, Color) no_shadow #end
