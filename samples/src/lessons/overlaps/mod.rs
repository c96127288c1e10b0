//! Static intersections
